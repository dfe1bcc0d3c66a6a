"""The job that writes a user's training file, test file or codes as they were understood."""

from srnlab.corpora.reading.codes import read_codes
from srnlab.corpora.reading.reader import read_splits
from srnlab.corpora.settings import FileFormat
from srnlab.files import digest
from srnlab.jobs.files import Files
from srnlab.store.corpora import write_codes, write_examples


def run(
    files: Files,
    split: str,
    content_digest: str,
    how: FileFormat,
    parts: list[str],
    trained_elsewhere: list[str],
) -> None:
    """Every split is read with all the training files, whose symbols it must use."""
    paths = dict(zip(parts, files.inputs("table"), strict=True))
    if split == "codes":
        codes = read_codes(paths["codes"], how.encoding)
        files.confirm(paths["codes"], digest(codes) == content_digest)
        return write_codes(files.output("corpus"), codes)
    path = paths.get(split, paths["train"])
    train, test = paths.pop("train"), paths.pop("test", None)
    examples = read_splits(train, test, how, paths, trained_elsewhere=trained_elsewhere)[split]
    files.confirm(path, digest(examples) == content_digest)
    write_examples(files.output("corpus"), examples)
