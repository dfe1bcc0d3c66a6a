"""The job that writes a user's training file, test file or codes as they were understood."""

from srnlab.config.calls import Call
from srnlab.corpora.parsing.codes import read_codes
from srnlab.corpora.parsing.reader import read_splits
from srnlab.corpora.parsing.returned import confirm, parsable
from srnlab.corpora.settings import FileFormat
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.files import digest
from srnlab.jobs.files import Files
from srnlab.store.corpora import write_codes, write_examples


def run(
    files: Files,
    study: str,
    split: str,
    content_digest: str,
    how: FileFormat,
    parts: dict[str, Call | None],
    trained_elsewhere: list[str],
) -> None:
    """Every split is read with all the training files, whose symbols it must use.

    `parts` names the part of each input, with its call if the input is a Python file.
    """
    paths = dict(zip(parts, files.inputs("table"), strict=True))
    with blaming(study):
        sources = {part: parsable(call or paths[part]) for part, call in parts.items()}
        if split == "codes":
            codes = read_codes(sources["codes"], how.encoding)
            confirm(files, sources["codes"], digest(codes) == content_digest)
            return write_codes(files.output("corpus"), codes)
        source = sources.get(split, sources["train"])
        train, test = sources.pop("train"), sources.pop("test", None)
        splits = read_splits(train, test, how, sources, trained_elsewhere=trained_elsewhere)
        confirm(files, source, digest(splits[split]) == content_digest)
    write_examples(files.output("corpus"), splits[split])
