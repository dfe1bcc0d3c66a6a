"""The step that joins the blocks into one reading's tables, and summarises them over networks."""

from srnlab.analysis.intervals import summarise
from srnlab.kinds.harris_elman.table1 import count_model, table1
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, input_tables, write_tables

_GATHERED = (
    *("training", "curves", "activations", "overview", "margins"),
    *("clusters", "trees", "trajectories", "gaps", "later_gaps"),
)


def run(files: Files, seeds: int, judged: bool) -> None:
    """Only a reading with the paper's script is `judged`, and gets the published activations."""
    given = input_tables(files)
    made = {name: gather(files, name, seeds) for name in _GATHERED}
    margins, published = made["margins"], given("published")
    pronouns = margins[margins.group == "pronouns"]
    classes = made["clusters"].groupby("word_class", as_index=False)
    counted = count_model(given("corpus"), given("shown").script[0])
    made |= {
        "pronouns": pronouns[["seed", "slot", "margin", "distance", "t", "p"]],
        "margins_summary": summarise(margins, ["slot", "role", "group", "distance"], "margin"),
        "clusters_summary": classes.subtree.agg(subtrees="sum", n="size"),
        "gaps_summary": summarise(made["gaps"], ["step"], "gap"),
        "later_gaps_summary": summarise(made["later_gaps"], ["slot", "part", "word"], "gap"),
        "table1": table1(made["activations"], counted, published if judged else published[:0]),
    }
    write_tables(files, made)
