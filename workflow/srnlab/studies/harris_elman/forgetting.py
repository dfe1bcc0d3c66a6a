"""Does the forgetting come from the architecture or from the training?"""

import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, write_tables
from srnlab.verdicts import MIN_NETWORKS

HELD = 0.5  # a mean margin from which a variable counts as carried


def forgetting_tables(margins: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Summarise the slots that an earlier word decides, since only those can be got right."""
    cued = margins.dropna(subset="distance")
    case = ["regime", "group", "checkpoint"]
    by_seed = (
        cued.groupby([*case, "seed"], sort=False)[["margin", "presented"]].mean().reset_index()
    )
    over_time = summarise(by_seed, case, "margin")
    over_time["presented"] = by_seed.groupby(case, sort=False).presented.mean().to_numpy()
    last = cued[cued.checkpoint == cued.groupby("regime").checkpoint.transform("max")]
    at_end = summarise(last, ["regime", "group", "slot", "distance"], "margin")
    return {"over_time": over_time, "at_end": at_end, "answers": _answer(at_end)}


def _cause(slots: pd.DataFrame) -> str:
    """Blame the training if the paper's way loses a variable that another way holds.

    A variable that every regime loses proves nothing about the architecture.
    """
    lost = slots.slot[(slots.regime == "one_step") & (slots.high < HELD)]
    rescued = lost.isin(slots.slot[slots.low > HELD])
    if lost.empty:
        return "nothing reliably lost"
    return (
        "the training" if rescued.all() else "partly the training" if rescued.any() else "undecided"
    )


def _answer(at_end: pd.DataFrame) -> pd.DataFrame:
    answer, evidence = "undecided", [f"It needs {MIN_NETWORKS} usable networks of each regime."]
    if at_end.regime.nunique() == 3 and at_end.n.min() >= MIN_NETWORKS:
        causes: dict[str, list[str]] = {}
        evidence = [f"Slots whose margin ends reliably above {HELD}:"]
        for group, slots in at_end.groupby("group", sort=False):
            causes.setdefault(_cause(slots), []).append(group)
            held = (slots.low > HELD).groupby(slots.regime).sum()
            evidence.append(
                f"{group.capitalize()}, of {slots.slot.nunique()}: {held['one_step']} after "
                f"one-step training, {held['whole_script']} after whole-script backpropagation and "
                f"{held['curriculum']} after the curriculum."
            )
        answer = "; ".join(
            f"{cause} for {' and '.join(groups)}" for cause, groups in causes.items()
        )
    question = "Does the forgetting come from the architecture or from the training?"
    return pd.DataFrame({"question": [question], "answer": answer, "evidence": " ".join(evidence)})


def run(files: Files, seeds: int) -> None:
    margins = gather(files, "margins", seeds)
    write_tables(files, {"margins": margins} | forgetting_tables(margins))
