"""Does the forgetting come from the architecture or from the training?"""

import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS, Interval
from srnlab.analysis.intervals import summarise
from srnlab.jobs.files import Files
from srnlab.jobs.tables import gather, input_tables, write_tables
from srnlab.wording import joined

HELD = 0.5  # the mean margin from which a variable counts as carried
CLEAR_GAIN = 0.1  # in margin
# The regimes with the paper's network and corpus. `fixed_setting` has an easier corpus.
_SAME_TASK = ["one_step", "whole_script", "curriculum", "adam"]
_SLOT = ["regime", "group", "slot", "distance"]


def _cause(slots: pd.DataFrame) -> str:
    """Blame the training if the paper's way loses a variable that another way holds.

    A variable that every regime loses proves nothing about the architecture.
    """
    lost = slots.slot[(slots.regime == "one_step") & (slots.high < HELD)]
    rescued = lost.isin(slots.slot[slots.low > HELD])
    if lost.empty:
        return "nothing reliably lost"
    if rescued.all():
        return "the training"
    return "partly the training" if rescued.any() else "undecided"


def _why_forgotten(at_end: pd.DataFrame, at_budget: pd.DataFrame) -> tuple[str, str]:
    at_end = at_end[at_end.regime.isin(_SAME_TASK)]
    if at_end.regime.nunique() < len(_SAME_TASK) or at_end.n.min() < MIN_NETWORKS:
        return "undecided", f"It needs {MIN_NETWORKS} usable networks of each regime."
    causes: dict[str, list[str]] = {}
    evidence = [f"Slots whose margin ends reliably above {HELD}:"]
    for group, slots in at_end.groupby("group", sort=False):
        causes.setdefault(_cause(slots), []).append(group)
        held, early = (
            (rows.low > HELD).groupby(rows.regime).sum()
            for rows in (slots, at_budget[at_budget.group == group])
        )
        evidence.append(
            f"{group.capitalize()}, of {slots.slot.nunique()}: {held['one_step']} after one-step "
            f"training, {held['whole_script']} after whole-script backpropagation, "
            f"{held['curriculum']} after the curriculum and {held['adam']} after the LSTM's way "
            "of training (at the paper's budget: "
            f"{joined(str(early.get(regime, 0)) for regime in _SAME_TASK)})."
        )
    answer = "; ".join(f"{cause} for {joined(groups)}" for cause, groups in causes.items())
    return answer, " ".join(evidence)


def pronouns_behind_fillers(items: pd.DataFrame) -> list[int]:
    """List the pronoun slots that have a filler between their cue and themselves."""
    slots = items.drop_duplicates("slot")
    fillers = slots.slot[slots.group == "fillers"]
    pronouns = slots[(slots.group == "pronouns") & (slots.cue_slot > 0)]
    return [
        row.slot for row in pronouns.itertuples() if fillers.between(row.cue_slot, row.slot).any()
    ]


def _fillers_to_blame(moments: pd.DataFrame, behind: list[int]) -> tuple[str, str]:
    """Compare each seed's margins behind fillers with one setting and with all the settings."""
    margins = moments[moments.slot.isin(behind)].groupby(["moment", "seed", "regime"]).margin.mean()
    margins = margins.unstack().reindex(columns=["fixed_setting", "one_step"])
    paired = margins.assign(gain=margins.fixed_setting - margins.one_step).dropna().reset_index()
    gains = summarise(paired, ["moment"], "gain").set_index("moment")
    if len(gains) < 2 or gains.n.min() < MIN_NETWORKS:
        return "undecided", f"It needs pronouns behind fillers, and {MIN_NETWORKS} usable networks."
    early, late = (
        "{mean:+.3f} (95% CI {low:+.3f} to {high:+.3f})".format(**gains.loc[moment])
        for moment in ("budget", "end")
    )
    gain = Interval(*gains.loc["budget", ["mean", "low", "high"]])
    return gain.exceeds(CLEAR_GAIN), (
        f"With one fixed setting the fillers can be predicted. That changes the mean margin of the "
        f"pronouns behind them (slots {joined(map(str, behind))}) by {early} at the paper's "
        f"budget, which decides, and by {late} at the end. A gain counts from {CLEAR_GAIN}."
    )


def forgetting_tables(
    margins: pd.DataFrame, budget: int, behind: list[int]
) -> dict[str, pd.DataFrame]:
    """Summarise the slots that an earlier word decides, since only those can be got right.

    Besides the end, they are taken at the checkpoint nearest to the paper's `budget` of items.
    """
    cued, case = margins.dropna(subset="distance"), ["regime", "group", "checkpoint"]
    columns = ["margin", "presented", "top_is_target"]
    by_seed = cued.groupby([*case, "seed"], sort=False)[columns].mean().reset_index()
    presented = by_seed.groupby(case, sort=False).presented.mean().to_numpy()
    away = (cued.presented - budget).abs()
    at_budget = cued[away == away.groupby([cued.regime, cued.seed]).transform("min")]
    at_end = cued[cued.checkpoint == cued.groupby("regime").checkpoint.transform("max")]
    moments = pd.concat([at_budget.assign(moment="budget"), at_end.assign(moment="end")])
    made = {
        "over_time": summarise(by_seed, case, "margin").assign(presented=presented),
        "at_end": summarise(at_end, _SLOT, "margin"),
        "at_budget": summarise(at_budget, _SLOT, "margin"),
        "accuracy": summarise(moments, ["moment", *_SLOT], "top_is_target"),
    }
    answers = {
        "Does the forgetting come from the architecture or from the training?": _why_forgotten(
            made["at_end"], made["at_budget"]
        ),
        "Do slots of high error wipe the carried gender?": _fillers_to_blame(moments, behind),
    }
    rows = [(question, *answer) for question, answer in answers.items()]
    return made | {"answers": pd.DataFrame(rows, columns=["question", "answer", "evidence"])}


def run(files: Files, seeds: int, budget: int) -> None:
    margins = gather(files, "margins", seeds)
    behind = pronouns_behind_fillers(input_tables(files)("corpus"))
    write_tables(files, {"margins": margins} | forgetting_tables(margins, budget, behind))
