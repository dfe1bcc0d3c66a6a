"""Does the forgetting come from the architecture or from the training?"""

import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.verdicts import MIN_NETWORKS

HELD = 0.5  # a mean margin from which a variable counts as carried


def forgetting_tables(margins: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Only slots that an earlier word decides can be got right, so only those count."""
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


def _answer(at_end: pd.DataFrame) -> pd.DataFrame:
    """It lies in the training if the paper's way loses a variable that another way holds."""
    answer, evidence = "undecided", f"It needs {MIN_NETWORKS} usable networks of each regime."
    if at_end.regime.nunique() == 3 and at_end.n.min() >= MIN_NETWORKS:
        held = (at_end.low > HELD).groupby(at_end.regime).sum()
        slots, lost = at_end.slot.nunique(), at_end[at_end.regime == "one_step"].high < HELD
        rescued = at_end.slot[lost[lost].index].isin(at_end.slot[at_end.low > HELD])
        if not lost.any():
            answer = "nothing is reliably forgotten"
        elif rescued.any():
            answer = "the training" if rescued.all() else "the training, at least in part"
        evidence = (
            f"Of {slots} slots that an earlier word decides, the margin ends reliably above {HELD} "
            f"in {held['one_step']} after one-step training, {held['whole_script']} after "
            f"whole-script backpropagation and {held['curriculum']} after the curriculum. "
            f"One-step training reliably loses {lost.sum()}; another regime holds {rescued.sum()} "
            "of those."
        )
    question = "Does the forgetting come from the architecture or from the training?"
    return pd.DataFrame({"question": [question], "answer": answer, "evidence": evidence})
