"""Reads raw parallel text, and tokenises it as the task's own files are."""

import gzip
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

PRONOUNS = ("it", "they")
# Aligning takes time with the square of a sentence's length.
LONGEST = 80

_WORD = r"(?:[A-Z]\.){2,}|\w+(?:(?:-|(?<=\d)[.,](?=\d))\w+)*"
_MARK = r"\.{2,}|-{2,}|\S"
# Moses's rule: the apostrophe starts the second part in English, and ends the first in French.
_ENGLISH = re.compile(rf"(?<=\w)'[^\W\d]+|{_WORD}|{_MARK}")
_FRENCH = re.compile(rf"(?:{_WORD})(?:'(?=\w))?|{_MARK}")
_PLAIN = str.maketrans("\u2019\u2018«»“”", '\'\'""""')
_PRONOUN = re.compile(rf"\b(?:{'|'.join(PRONOUNS)})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Raw:
    document: str
    english: str
    french: str


@dataclass(frozen=True)
class Pair:
    english: list[str]
    french: list[str]


def read(path: Path) -> Iterator[Raw]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        for number, line in enumerate(lines, 1):
            columns = line.rstrip("\r\n").split("\t")
            if len(columns) != 3:
                raise SystemExit(f"error: {path}, line {number}: not document, English and French")
            yield Raw(*columns)


def french_tokens(text: str) -> list[str]:
    return _FRENCH.findall(text.translate(_PLAIN))


def tokenise(raws: Iterable[Raw]) -> list[Pair]:
    """Leaves out pairs with a side that is empty or too long."""
    pairs = (
        Pair(_ENGLISH.findall(raw.english.translate(_PLAIN)), french_tokens(raw.french))
        for raw in raws
    )
    return [p for p in pairs if 0 < len(p.english) <= LONGEST and 0 < len(p.french) <= LONGEST]


def near_pronouns(raws: list[Raw]) -> list[Raw]:
    """The sentences with a pronoun, and the one before each; the rest yield no instance."""
    has = [bool(_PRONOUN.search(raw.english)) for raw in raws] + [False]
    return [raw for at, raw in enumerate(raws) if has[at] or has[at + 1]]
