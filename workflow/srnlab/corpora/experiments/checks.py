"""Refusing a grid whose cells cannot be compared as its axes promise."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from srnlab.corpora.experiments.design import MAX_STIMULUS_SCORES, MEASURES, Cells
from srnlab.corpora.settings import CorpusSettings, CorpusSummary, StimuliSummary
from srnlab.errors import InputError, listing
from srnlab.files import digest


def _in_effect(
    settings: CorpusSettings, corpus: CorpusSummary, stimuli: StimuliSummary | None
) -> str:
    """Hash what a cell's results depend on, without the settings that something else overrides."""
    stages = []
    for part, stage in settings.training().in_stages():
        values = stage.model_dump(exclude={"stages"}) | {"file": corpus.digests[part or "train"]}
        if settings.task == "predict":
            del values["test_examples"]
        if isinstance(stage.backpropagation, int) and stage.backpropagation >= corpus.longest:
            values["backpropagation"] = "full"
        stages.append(values)
    return digest([stages, corpus.digests, settings.classes, stimuli and stimuli.digest])


def refuse_idle_axes(
    place: str,
    cells: Cells,
    corpora: Mapping[str, CorpusSummary],
    stimuli: Mapping[str, StimuliSummary],
) -> None:
    """Refuse an axis along which cells differ in their names alone."""
    for axis in next(iter(cells.values())).levels:
        along = defaultdict(list)
        for study, cell in cells.items():
            others = frozenset(pair for pair in cell.levels.items() if pair[0] != axis)
            along[others].append(_in_effect(cell.settings, corpora[study], stimuli.get(study)))
        compared = [hashes for hashes in along.values() if len(hashes) > 1]
        if compared and all(len(set(hashes)) == 1 for hashes in compared):
            raise InputError(
                f"{place}.grid.{axis}: this axis changes nothing: its levels give the same "
                "networks and scores. Either they set the same values, or the setting has no "
                "effect here, like `max_epochs` when every stage has its own."
            )


def check_measure_names(place: str, names: Iterable[str]) -> None:
    """A user's measure stands beside the built-in ones, and names a figure's file."""
    for name in names:
        if name in (*MEASURES, "learning") or "_by_factor" in name:
            raise InputError(f"{place}.measures: srnlab uses the name {name!r} itself. Rename it.")
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name):
            raise InputError(f"{place}.measures: name {name!r} with a to z, digits and '_' only")


def refuse_clashing_tables(measures: Mapping[str, Collection[str]]) -> None:
    """Refuse a measure whose table has the name of another's summary. `measures` goes by entry."""
    summaries = {f"{name}_summary" for names in measures.values() for name in names}
    for entry, names in measures.items():
        for name in summaries.intersection(names):
            raise InputError(
                f"corpora.{entry}.measures: {name!r} names the table of means of the measure "
                f"{name.removesuffix('_summary')!r}. Rename it."
            )


def check_stimuli(place: str, tables: list[StimuliSummary], seeds: int) -> None:
    """Refuse the stimuli of an experiment's cells unless they can be analysed together."""
    scores = seeds * sum(table.rows for table in tables)
    if scores > MAX_STIMULUS_SCORES:
        raise InputError(
            f"{place}: the stimuli would get {scores:,} scores; the limit is "
            f"{MAX_STIMULUS_SCORES:,}. Use fewer seeds, cells or items."
        )
    left_out = {item for table in tables for item in table.left_out}
    for table in tables:
        if table.groups != tables[0].groups:
            first, other = (listing("/".join(g) for g in t.groups) for t in (tables[0], table))
            raise InputError(
                f"{place}: all tables of stimuli must compare the same conditions, but one has "
                f"{first} and another {other}. Give the conditions the same names."
            )
        if left_out >= set(table.items):
            raise InputError(f"{place}: no item of the stimuli can be scored in every cell")
