"""The commands. docs/cli.md describes them."""

import io
import os
import re
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from srnlab.cli.output import Format, pick, print_data, print_frame, print_rows, records
from srnlab.errors import InputError, listing
from srnlab.paths import EXAMPLES
from srnlab.version import VERSION

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer(
    help="Build and inspect replications of two papers on simple recurrent networks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

Data = Annotated[Path, Option(help="The cache folder.")]
As = Annotated[Format, Option("--format", "-f", help="For people, programs or a manuscript.")]
Study = Annotated[str, Argument(help="A study's name, as `status` lists them.")]
Seed = Annotated[int, Option("--seed", "-s", help="Which of the study's networks.")]
File = Annotated[str, Argument(help="A path, or a table's path under data/ without its suffix.")]
ConfigFiles = Annotated[list[Path] | None, Option(help="Instead of the last run's.")]
ConfigValues = Annotated[list[str] | None, Option(help="A key=value, as for `run`.")]
_DATA = Path("data")
_SHOWN_ROWS = 12
_SHOWN_OUTPUTS = 6
_OUTDATED = (
    "from an earlier build than the files that it was made from. If the config still asks for it, "
    "a run without a file target renews it."
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"srnlab {VERSION}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run() -> None:
    """Run the workflow in this folder. All arguments go to Snakemake.

    \b
      srnlab run --cores 8
      srnlab run --cores 8 --configfile my-config.yaml
      srnlab run sweep --cores 8 --config seeds=40
      srnlab run --profile profiles/slurm
    """
    from srnlab.cli.launch import launch

    launch(sys.argv[sys.argv.index("run") + 1 :])


@app.command()
def status(
    configfile: ConfigFiles = None,
    config: ConfigValues = None,
    data: Data = _DATA,
    form: As = Format.table,
) -> None:
    """List the studies in the cache, and what is out of date."""
    from srnlab.inspection.status import status
    from srnlab.store.last_run import LAST_RUN

    rows = status(data, configfile or (), config or ())
    if not (configfile or config or (data / LAST_RUN).exists()):
        advice = "so this is about the default one. Name yours with --configfile."
        print(f"No run has left its config here, {advice}", file=sys.stderr)
    if form is Format.table:
        print_rows(rows)
    else:
        import pandas as pd

        print_data(pd.DataFrame(rows), form)


def _warn_of_failed_run(data: Path) -> None:
    from srnlab.store.last_run import LastRun

    if LastRun.read(data).has_failed:
        print("Warning: the last run failed, so this may be an earlier run's.", file=sys.stderr)


@app.command()
def claims(
    paper: Annotated[str | None, Option(help="A name from `papers`, or corpora.")] = None,
    reading: Annotated[str | None, Option(help="Like printed, or a corpus's name.")] = None,
    verdict: Annotated[str | None, Option(help="replicates, differs or inconclusive.")] = None,
    data: Data = _DATA,
    form: As = Format.table,
) -> None:
    """Show the scorecard: each claim and its verdict."""
    from srnlab.inspection.claims import scorecard_rows, select_claims, with_stability
    from srnlab.report.closing import left_out

    _warn_of_failed_run(data)
    rows = select_claims(data, paper=paper, reading=reading, verdict=verdict)
    rows = with_stability(rows, data)
    if form is Format.table and rows.empty and select_claims(data).empty:
        return print("The last run's config has no published claims. `srnlab run` judges them.")
    if form in (Format.markdown, Format.latex):  # the definitions would not fit on a page
        wordy = ["kind", "reason", "threshold", "statement", "definition", "tables", "side"]
        rows = rows.drop(columns=wordy, errors="ignore")
    if form is not Format.table or rows.empty:
        return print_data(rows, form)
    for (of_paper, of_reading, fitted), judged in rows.groupby(
        ["paper", "reading", "fitted"], sort=False
    ):
        study = f"{of_paper}/{of_reading}"
        shown = scorecard_rows(judged, data)
        print_frame(shown, study + (f" (fitted to the paper: {fitted})" if fitted else ""))
        of_all_seeds = "on the first seeds" in shown
        training = data / study / ("stability_training.csv" if of_all_seeds else "training.csv")
        if training.exists():
            for line in left_out(study, str(training)):
                print(line)


@app.command()
def claim(
    name: Annotated[str, Argument(help="Like fit.backward.stack.")],
    reading: Annotated[str | None, Option(help="Only this reading.")] = None,
    part: Annotated[str | None, Option(help="definition, verdicts, values or files.")] = None,
    data: Data = _DATA,
    form: As = Format.table,
) -> None:
    """Show one claim: its definition, each seed's value, and the files that it came from."""
    from srnlab.inspection.claims import claim_details

    _warn_of_failed_run(data)
    parts = claim_details(data, name, reading)
    if part or form is not Format.table:
        return print_data(
            pick(parts, part or "values") if part or form is Format.csv else parts, form
        )
    [about] = records(parts["definition"])
    print(
        f"{name} ({about['paper']}, {about['kind']})\n{about['statement']}\n{about['definition']}"
    )
    print_frame(parts["verdicts"], "Verdicts")
    values = parts["values"].assign(
        column=lambda rows: rows.reading.astype(str) + ": " + rows.group.astype(str)
    )
    by_seed = values.pivot(index="seed", columns="column", values="value").reset_index()
    print_frame(by_seed, "Each seed's value", 40, "--part values shows all.")
    print_frame(parts["files"], "Files")


@app.command()
def network(
    study: Study,
    seed: Seed = 0,
    part: Annotated[str | None, Option(help="settings, curve, accuracy or wrong, in full.")] = None,
    data: Data = _DATA,
    form: As = Format.table,
) -> None:
    """Show one network: its settings, learning curve, accuracy, and what it gets wrong."""
    from srnlab.inspection.networks import network_tables
    from srnlab.store.cache import find_study

    parts = network_tables(find_study(study, data), seed)
    if part or form is not Format.table:
        return print_data(pick(parts, part) if part else parts, form)
    curve = parts["curve"]
    print_frame(parts["settings"], f"{study}, seed {seed}")
    print_frame(curve.iloc[:: -max(1, len(curve) // 8)][::-1], "Learning curve (all: --part curve)")
    print_frame(parts["accuracy"], "Accuracy")
    print_frame(parts["wrong"], "Wrong", _SHOWN_ROWS, "--part wrong shows all.")


@app.command()
def trace(
    study: Study,
    symbols: Annotated[list[str], Argument(help="The input, like 0101FFFF or Laura asked Ralph.")],
    seed: Seed = 0,
    machine: Annotated[str | None, Option(help="Another idealized machine, like pointer.")] = None,
    after_script: Annotated[
        bool,
        Option("--after-script", help="Start where a whole script leaves off, as in a stream."),
    ] = False,
    warm_up: Annotated[
        bool, Option("--warm-up", help="First read the start of a corpus that is one stream.")
    ] = False,
    picture: Annotated[Path | None, Option(help="Draw it to a .png, .pdf or .svg file.")] = None,
    data: Data = _DATA,
    form: As = Format.table,
) -> None:
    """Follow an input through a network, step by step. CSV and JSON have every unit."""
    from srnlab.inspection.networks import trace_table
    from srnlab.presenter import TraceOptions
    from srnlab.store.cache import find_study

    options = TraceOptions(machine, after_script, warm_up)
    frame = trace_table(find_study(study, data), seed, " ".join(symbols), options)
    if picture:
        from srnlab.inspection.picture import draw_trace

        draw_trace(frame, f"{study}, seed {seed}", picture)
        print(f"Wrote {picture}", file=sys.stderr)
    if form is not Format.table:
        return print_data(frame, form)
    outputs = frame.filter(regex="^output_").rename(columns=lambda c: c.removeprefix("output_"))
    shown = frame.filter(regex="^(?!hidden_|output_)").rename(columns={"symbol": "output"})
    if "wrong" in shown:
        shown["wrong"] = shown.wrong.map({True: "wrong", False: ""})
    top = 3 if outputs.shape[1] > _SHOWN_OUTPUTS else _SHOWN_OUTPUTS
    shown["most active"] = [
        "  ".join(f"{unit}: {value:.2f}" for unit, value in row.nlargest(top).items())
        for _, row in outputs.iterrows()
    ]
    print_frame(shown)
    if note := frame.attrs.get("note"):
        print(f"\n{note}")


def _tables_of(file: str, data: Path) -> "dict[str, pd.DataFrame]":
    from srnlab.inspection.files import file_tables, find_file, is_outdated

    path = find_file(file, data)
    if is_outdated(path, data):
        print(f"Warning: {path} is {_OUTDATED}", file=sys.stderr)
    return file_tables(path, data)


@app.command()
def show(file: File, data: Data = _DATA) -> None:
    """Summarise any cached file: its tables, their columns and their first rows."""
    from srnlab.inspection.files import column_summary

    for name, frame in _tables_of(file, data).items():
        if frame.shape[1] > 2 and len(frame) > 2 * _SHOWN_ROWS:
            print_frame(column_summary(frame), f"{name}: {len(frame):,} rows")
            print_frame(frame.iloc[:5, :8], "First rows")
        else:
            print_frame(frame, name, 60, "`srnlab export` gives all.")


@app.command()
def export(
    file: File,
    part: Annotated[str | None, Option(help="Which table, if the file has several.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Instead of printing.")] = None,
    data: Data = _DATA,
    form: As = Format.csv,
) -> None:
    """Give any cached file as CSV, or a whole folder of them. Networks give their weights."""
    from srnlab.inspection.export import export_folder, write_new_csv

    if output and form is not Format.csv:
        raise InputError("--output writes CSV. For another format, print it and add `> FILE`.")
    if folder := next((path for path in (data / file, Path(file)) if path.is_dir()), None):
        if output is None:
            raise InputError(f"{folder} is a folder. Name a new one for its tables with --output.")
        count, outdated = export_folder(folder, output, data)
        print(f"Wrote {count} tables to {output}")
        if outdated:
            names = listing(path.relative_to(folder) for path in outdated)
            print(f"Left out: {names}. Each is {_OUTDATED}", file=sys.stderr)
        return

    parts = _tables_of(file, data)
    if part is None and len(parts) > 1 and "weights" not in parts:
        raise InputError(f"{file} has several tables. Choose with --part: {', '.join(parts)}")
    frame = pick(parts, part or next(iter(parts)))
    if output is None:
        return print_data(frame, form)
    write_new_csv(output, frame)


@app.command()
def verify(
    against: Annotated[
        Path | None, Option(help="The folder data of another build, which must have equal files.")
    ] = None,
    data: Data = _DATA,
) -> None:
    """Check a build against its manifest, and the papers' networks against the committed hashes."""
    from srnlab.inspection.verify import compare_builds, verify

    result = verify(data)
    if result.problems:
        raise InputError("\n".join(result.problems))
    found = [f"{result.files} files match the manifest"]
    if result.sources:
        found.append(f"{result.sources} of your own that went in are unchanged")
    if result.networks:
        found.append(f"{result.networks} networks have the committed weights")
    print(f"{'; '.join(found)}.", *result.notes, sep="\n")
    if against is None:
        return
    if not result.is_complete:
        raise InputError("this build is unfinished, so its manifest cannot stand for it.")
    compared = compare_builds(data, against)
    if compared.problems:
        raise InputError("\n".join(["the builds differ.", *compared.problems, *compared.notes]))
    print(f"All {compared.files} files are the same in {against}.", *compared.notes, sep="\n")


@app.command()
def debug(
    file: Annotated[Path, Argument(help="An output, like data/claims.csv.")],
    configfile: ConfigFiles = None,
    config: ConfigValues = None,
) -> None:
    """Run the job that makes a file so that breakpoint() works. The cache stays as it is."""
    from srnlab.inspection.debug import debug
    from srnlab.inspection.planning import config_values

    folder = debug(file, config_values(_DATA, configfile or (), config or ()))
    print(f"The job ended, and wrote its outputs to {folder}")


@app.command()
def hashes() -> None:
    """Train the default build's networks in memory and print their weights' hashes as CSV."""
    from srnlab.config.loading import load_config

    config = load_config()
    print("study,seed,sha256")
    for name in config.study_names():
        kind = config.kind_of(name)
        for seed in range(config.general.seeds):
            network = kind.start(name, kind.trainable()[name], seed).finish().network
            print(f'"{name}",{seed},"{network.weight_hash()}"')


@app.command()
def examples(
    folder: Annotated[Path, Argument(help="Where to put them.")] = Path("examples"),
) -> None:
    """Copy the example corpora, script and config to a folder. Nothing is overwritten."""
    for source in sorted(path for path in EXAMPLES.rglob("*.*") if path.suffix != ".pyc"):
        target = folder / source.relative_to(EXAMPLES)
        target.parent.mkdir(parents=True, exist_ok=True)
        print(f"kept  {target}" if target.exists() else f"wrote {shutil.copyfile(source, target)}")


def with_flags_repeated(words: list[str]) -> list[str]:
    """Let one flag take several config files or values, as in `run`. Typer takes one for each.

    >>> with_flags_repeated(["--configfile", "a.yaml", "b.yaml", "data/claims.csv"])
    ['--configfile', 'a.yaml', '--configfile', 'b.yaml', 'data/claims.csv']
    """
    patterns = {"--configfile": r"[^-].*\.ya?ml", "--config": r"\w[\w.]*=.*"}
    repeated: list[str] = []
    for word in words:
        flag = repeated[-2] if len(repeated) > 1 else ""
        if flag in patterns and re.fullmatch(patterns[flag], word, re.DOTALL):
            repeated.append(flag)
        repeated.append(word)
    return repeated


def main() -> None:
    os.environ["MPLBACKEND"] = "agg"  # a notebook's own may not be installed here
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for terminals that lack a symbol
    try:
        app(with_flags_repeated(sys.argv[1:]), prog_name="srnlab")
    except BrokenPipeError:  # as when piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
