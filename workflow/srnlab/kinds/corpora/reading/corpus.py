"""The job that writes a user's training file, test file or codes as they were understood."""

from srnlab.files import digest
from srnlab.jobs.files import Files
from srnlab.kinds.corpora.reading.codes import read_codes
from srnlab.kinds.corpora.reading.reader import read_splits
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.store.corpora import write_codes, write_examples


def run(files: Files, split: str, content_digest: str, how: FileFormat) -> None:
    """A test file is read with its training file, whose symbols it must use."""
    file, *test_file = paths = files.inputs("table")
    if split == "codes":
        codes = read_codes(file, how.encoding)
        files.confirm(file, digest(codes) == content_digest)
        return write_codes(files.output("corpus"), codes)
    examples = read_splits(file, next(iter(test_file), None), how)[split]
    files.confirm(paths[-1], digest(examples) == content_digest)
    write_examples(files.output("corpus"), examples)
