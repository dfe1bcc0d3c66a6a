"""The job that joins the blocks into one corpus's tables, and summarises them over networks."""

from srnlab.analysis.intervals import summarise_columns
from srnlab.corpora.catalogue import OF_TABLE, OF_TEXT
from srnlab.jobs.files import Files
from srnlab.jobs.tables import gathered, summaries, write_tables


def _join_surprisals(files: Files, seeds: int) -> None:
    """Copy a piece at a time, since a long text gives more rows than fit in memory."""
    from pyarrow import compute, parquet

    parts = [parquet.ParquetFile(path) for path in files.inputs("surprisals")]
    with parquet.ParquetWriter(files.output("surprisal"), parts[0].schema_arrow) as writer:
        for part in parts:
            for number in range(part.num_row_groups):
                rows = part.read_row_group(number)
                writer.write_table(rows.filter(compute.less(rows["seed"], seeds)))


def run(files: Files, seeds: int, is_text: bool) -> None:
    catalogue = OF_TEXT if is_text else OF_TABLE
    made = gathered(files, catalogue, seeds)
    if is_text:
        _join_surprisals(files, seeds)
        for column in ("position", "symbol"):  # of these, only the means over networks are kept
            name = f"surprisal_by_{column}"
            made[name] = summarise_columns(made[name], ["split", column], ["bits", "error"])
    write_tables(files, made | summaries(made, catalogue))
