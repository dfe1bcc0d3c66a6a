"""The step that joins the blocks into one corpus's tables, and summarises them over networks."""

from srnlab.analysis.intervals import summarise, summarise_columns
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, write_tables

_JOINED = ("training", "curves", "trees", "context_trees", "class_branches", "trajectories")
# For each table: the columns that a mean is taken within, its value, and further columns to keep.
_SUMMARIES: dict[str, tuple[list[str], str, list[str]]] = {
    "similarity": (["i", "j"], "similarity", []),
    "accuracy": (["split", "baseline"], "accuracy", ["baseline_name", "weighted"]),
    "accuracy_by_length": (["split", "length"], "accuracy", ["baseline"]),
    "errors": (["split", "length", "position"], "error", []),
    "prediction": (["split"], "bits", ["unigram_bits", "bigram_bits", "unknown_share"]),
}


def _join_surprisals(files: Files, seeds: int) -> None:
    """Copy a piece at a time, since a long text gives more rows than fit in memory."""
    from pyarrow import compute, parquet

    parts = [parquet.ParquetFile(path) for path in files.inputs("surprisals")]
    with parquet.ParquetWriter(files.output("surprisal"), parts[0].schema_arrow) as writer:
        for part in parts:
            for number in range(part.num_row_groups):
                rows = part.read_row_group(number)
                writer.write_table(rows.filter(compute.less(rows["seed"], seeds)))


def run(files: Files, seeds: int) -> None:
    write_tables(files, {name: gather(files, name, seeds) for name in _JOINED})
    for name, (by, value, kept) in _SUMMARIES.items():
        if name in files.final_outputs:
            rows = gather(files, name, seeds)
            summary = summarise(rows, [*by, *kept], value)
            summary = summary[[*summary.columns.drop(kept), *kept]]
            write_tables(files, {name: rows, f"{name}_summary": summary})
    if "surprisal" in files.final_outputs:
        _join_surprisals(files, seeds)
        for column in ("position", "symbol"):
            rows = gather(files, f"surprisal_by_{column}", seeds)
            summary = summarise_columns(rows, ["split", column], ["bits", "error"])
            write_tables(files, {f"surprisal_by_{column}": summary})
