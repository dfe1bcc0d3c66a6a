"""The job that joins the blocks into one reading's tables, and summarises them over networks."""

from srnlab.harris_elman.catalogue import REPLICATION
from srnlab.harris_elman.table1 import count_model, table1
from srnlab.jobs.files import Files
from srnlab.jobs.tables import gathered, input_tables, summaries, write_tables


def run(files: Files, seeds: int, judged: bool) -> None:
    """Only a reading with the paper's script is `judged`, and gets the published activations."""
    given = input_tables(files)
    made = gathered(files, REPLICATION, seeds)
    margins, published = made["margins"], given("published")
    pronouns = margins[margins.group == "pronouns"]
    classes = made["clusters"].groupby("word_class", as_index=False)
    counted = count_model(given("corpus"), given("shown").script[0])
    made |= summaries(made, REPLICATION) | {
        "pronouns": pronouns[["seed", "slot", "margin", "distance", "t", "p"]],
        "clusters_summary": classes.subtree.agg(subtrees="sum", n="size"),
        "table1": table1(made["activations"], counted, published if judged else published[:0]),
    }
    write_tables(files, made)
