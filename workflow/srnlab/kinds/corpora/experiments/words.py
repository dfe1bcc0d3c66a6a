"""What differs between an experiment's conditions, in sentences."""

import pandas as pd

from srnlab.kinds.corpora.experiments.design import MEASURES
from srnlab.store.manifest import Reading
from srnlab.store.results import Results
from srnlab.wording import counted, joined

_LEVEL = 0.05
_MOST_TOLD = 5


def _number(value: float) -> str:
    return f"{value:{',.0f' if abs(value) >= 100 else '.3g'}}".replace("-", "−")


def _some(phrases: list[str], table: str) -> str:
    more = [f"{len(phrases) - _MOST_TOLD} more in {table}"] if len(phrases) > _MOST_TOLD else []
    return "; ".join([*phrases[:_MOST_TOLD], *more])


def _differences(contrasts: pd.DataFrame, anova: pd.DataFrame) -> str:
    """Tell one measure's reliable differences, its interactions, and why anything is untested."""
    clear = contrasts[contrasts.p_holm < _LEVEL]
    phrases = [
        f"{_number(abs(row.difference))} {'higher' if row.difference > 0 else 'lower'} with "
        f"{row.factor} {row.level} than with {row.reference} (95% CI "
        f"{' to '.join(map(_number, sorted([abs(row.low), abs(row.high)])))})"
        for row in clear.itertuples()
    ]
    sentences = [f"{_some(phrases, 'contrasts.csv')}."] if phrases else []
    tested = contrasts[contrasts.p.notna()]
    if level := [name for name in tested.factor.unique() if name not in set(clear.factor)]:
        sentences.append(f"No level of {joined(level, 'or')} differs reliably from its first.")
    terms = anova.term[anova.term.str.contains(":") & (anova.p_corrected < _LEVEL)]
    if len(terms):
        crossed = _some([term.replace(":", " × ") for term in terms], "anova.csv")
        sentences.append(f"Factors interact ({crossed}), so read the cells in the figure too.")
    reasons = dict.fromkeys(filter(None, [*contrasts.reason, *anova.reason]))
    return " ".join([*sentences, *reasons])


def differences(results: Results, reading: Reading) -> list[str]:
    """Give a sentence or two for each measure. A measure that never varies gets a short one."""
    contrasts, anova, scores = (
        results.table(f"{reading.folder}/{name}")
        for name in ("contrasts", "anova", "scores_summary")
    )
    told = []
    for measure, own in contrasts.groupby("measure", sort=False) if len(contrasts) else ():
        means = scores[scores.measure == measure]
        text = _differences(own, anova[anova.measure == measure])
        if means["mean"].nunique() == 1 and (means.low == means.high).all():
            text = (
                f"{_number(means['mean'].iloc[0])} for every network, so there is nothing to test."
            )
        told.append(f"{MEASURES[measure]}: {text}")
    return told


def stimulus_effect(results: Results, reading: Reading) -> str:
    """Tell the effect in a corpus that has stimuli and no grid."""
    means = results.table(f"{reading.folder}/scores_summary")
    if means.empty or "preferred" not in set(means.measure):
        return ""
    effect, preferred = (
        means.set_index("measure").loc[name] for name in ("effect_bits", "preferred")
    )
    spread = f" (95% CI {_number(effect.low)} to {_number(effect.high)})" if effect.n > 1 else ""
    return (
        f" Among the stimuli, the first condition is less surprising in {preferred['mean']:.0%} of "
        f"the items, and the effect is {_number(effect['mean'])} bits{spread}."
    )


def outline(results: Results, reading: Reading) -> str:
    """Say what a grid crossed, and which factors made a reliable difference to any score."""
    cells, contrasts = (
        results.table(f"{reading.folder}/{name}") for name in ("cells", "contrasts")
    )
    axes = cells.columns.drop(["study", "diverged"])
    factors = [f"{axis} ({counted(cells[axis].nunique(), 'level')})" for axis in axes]
    text = (
        f"Experiment “{reading.name}” varies {joined(factors)} in {counted(len(cells), 'cell')} of "
        f"{counted(results.manifest.seeds, 'seed')}."
    )
    if cells.diverged.any():
        text += f" Of the networks, {cells.diverged.sum():,} diverged."
    if contrasts.empty or contrasts.p.isna().all():
        return f"{text} No difference could be tested."
    clear = contrasts[contrasts.p_holm < _LEVEL].groupby("factor", sort=False).measure.unique()
    changes = [f"{factor} changes {joined(measures)}" for factor, measures in clear.items()]
    if not changes:
        return f"{text} No level differs reliably from its first."
    return f"{text} Reliably, {'; '.join(changes)}."
