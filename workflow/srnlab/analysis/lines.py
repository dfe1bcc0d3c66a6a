"""A caller's lines of text as a model's symbols, read as the corpus reader reads a file."""

import re
import warnings
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from srnlab.engine.corpus import Corpus, line_example, stream_examples
from srnlab.engine.model import Subject
from srnlab.engine.symbols import BLANK, END, SPACE, START, UNKNOWN, split_symbols, tidy
from srnlab.errors import InputError, UnknownSymbolWarning, listing

Symbols = str | Sequence[str]


def _line_symbols(
    line: Symbols, subject: Subject, spellings: Mapping[str, str], is_stream: bool
) -> list[str]:
    """Split a line, without any markers that it has around it."""
    if isinstance(line, str):
        symbols = split_symbols(re.sub(r"\s", " ", tidy(line).strip()), subject.inputs)
    else:
        symbols = [tidy(symbol) for symbol in split_symbols(line, subject.inputs)]
    symbols = [spellings.get(symbol, symbol) for symbol in symbols]
    if is_stream:
        return symbols
    symbols = symbols[symbols[:1] == [START] :]
    symbols = symbols[: len(symbols) - (symbols[-1:] == [END])]
    if markers := {START, END}.intersection(symbols):
        marker = min(markers)
        raise InputError(f"{marker} stands inside the line {line!r:.60}. Give each line apart.")
    return symbols


def with_unknown(symbols: Iterable[str], subject: Subject) -> list[str]:
    """Put the unknown symbol for those that a model lacks, if it has that symbol."""
    known = set(subject.inputs)
    if UNKNOWN not in known:
        return list(symbols)
    return [symbol if symbol in known else UNKNOWN for symbol in symbols]


def warn_of_unknown(symbols: Iterable[str], consequence: str) -> None:
    if strange := sorted(set(symbols)):
        message = f"The model does not know {listing(map(repr, strange))}. {consequence}"
        warnings.warn(message, UnknownSymbolWarning, stacklevel=3)


def text_corpus(texts: Sequence[Sequence[str]], subject: Subject, is_stream: bool) -> Corpus:
    """Make each symbol the target of the one before. A model need not predict a line's end."""
    texts = [with_unknown(text, subject) for text in texts]
    if is_stream:
        return Corpus(stream_examples(texts), subject.inputs, subject.outputs, BLANK)
    end = END if END in subject.outputs else BLANK
    examples = [line_example(text, end) for text in texts]
    return Corpus(examples, subject.inputs, subject.outputs, BLANK)


def read_texts(lines: Iterable[Symbols], subject: Subject, is_stream: bool) -> dict[int, list[str]]:
    """Give the symbols of each line that has any, by its number from 1."""
    if isinstance(lines, pd.DataFrame | Mapping):
        raise InputError(
            "lines must be a list of texts. Of a table, give one column: table['text']"
        )
    if isinstance(lines, str) or not isinstance(lines, Iterable):
        raise InputError(f"lines must be a list of texts, not {lines!r:.60}")
    # In a stream of letters, a line break parts two words as a space does.
    parting = [SPACE] if is_stream and SPACE in subject.inputs else []
    # A model from elsewhere may spell its accents in the other way.
    spellings = {tidy(symbol): symbol for symbol in subject.inputs if not symbol.isascii()}
    texts = {
        number: symbols + parting
        for number, line in enumerate(lines, 1)
        if (symbols := _line_symbols(line, subject, spellings, is_stream))
    }
    if not texts:
        raise InputError("lines must have at least one symbol")
    return texts
