"""Join the blocks into one reading's tables, and summarise them over networks."""

from srnlab.analysis.intervals import summarise
from srnlab.jobs.tables import gather, input_tables, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.table1 import count_model, table1

_GATHERED = (
    *("training", "curves", "activations", "overview", "margins"),
    *("clusters", "trees", "trajectories", "gaps"),
)


def run(job: Workspace) -> None:
    given = input_tables(job)
    made = {name: gather(job, name) for name in _GATHERED}
    margins, published = made["margins"], given("harris-elman-table1")
    pronouns = margins[margins.group == "pronouns"]
    made |= {
        "pronouns": pronouns[["seed", "slot", "margin", "distance", "t", "p"]],
        "margins_summary": summarise(margins, ["slot", "role", "group", "distance"], "margin"),
        "clusters_summary": made["clusters"]
        .groupby("word_class", as_index=False)
        .subtree.agg(subtrees="sum", n="size"),
        "gaps_summary": summarise(made["gaps"], ["step"], "gap"),
        "table1": table1(
            made["activations"],
            count_model(given("corpus"), given("shown").script[0]),
            published if job.settings["judged"] else published.iloc[:0],
        ),
    }
    write_tables(job, made)
