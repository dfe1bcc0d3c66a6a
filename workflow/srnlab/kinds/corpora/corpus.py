"""The step that writes a user's training or test file as it was understood."""

from srnlab.kinds.corpora.reader import read_splits
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.steps.files import Files
from srnlab.store.corpora import write_examples
from srnlab.store.files import digest


def run(files: Files, split: str, examples_digest: str, how: FileFormat) -> None:
    """A test file is read with its training file, whose symbols it must use."""
    file, *test_file = paths = files.inputs("table")
    examples = read_splits(file, next(iter(test_file), None), how)[split]
    files.confirm(paths[-1], digest(examples) == examples_digest)
    write_examples(files.output("corpus"), examples)
