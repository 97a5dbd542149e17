"""Rebuilds the task's instances: aligns the words, then hides each pronoun's translation."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from eflomal import Aligner

from .dev import Dev
from .text import PRONOUNS, Pair

_CLASS_OF = {word: word for word in ("ce", "cela", "elle", "elles", "il", "ils", "on", "ça")} | {
    "c'": "ce",
    "ca": "ça",
    "ç'": "ça",
}

# An English index, then a French one.
Links = set[tuple[int, int]]


@dataclass(frozen=True)
class Aligned:
    pair: Pair
    links: Links
    # The links that both directions found.
    sure: Links


@dataclass(frozen=True)
class Gap:
    pronoun: int
    # The word that is hidden, or the one that a placeholder goes before.
    place: int
    word: str | None

    @property
    def label(self) -> str:
        return _CLASS_OF.get((self.word or "").lower(), "OTHER")


def align(pairs: list[Pair]) -> list[Aligned]:
    with TemporaryDirectory() as folder:
        paths = Path(folder, "forward"), Path(folder, "reverse")
        # One sampler in place of three takes a third of the time.
        Aligner(n_samplers=1).align(
            (" ".join(pair.english) for pair in pairs),
            (" ".join(pair.french) for pair in pairs),
            *map(str, paths),
        )
        forward, reverse = (map(_links, path.read_text().splitlines()) for path in paths)
    return [Aligned(p, f | r, f & r) for p, f, r in zip(pairs, forward, reverse, strict=True)]


def _links(line: str) -> Links:
    return {(int(a), int(b)) for a, b in (link.split("-") for link in line.split())}


def gaps(aligned: Aligned) -> list[Gap]:
    found: list[Gap] = []
    for pronoun, word in enumerate(aligned.pair.english):
        if word.lower() in PRONOUNS:
            gap = _gap(aligned, pronoun)
            # Two pronouns may share a French word, which can be hidden only once.
            if not any(gap.word and other.word and other.place == gap.place for other in found):
                found.append(gap)
    return found


def _gap(aligned: Aligned, pronoun: int) -> Gap:
    french = aligned.pair.french
    if places := sorted(to for at, to in aligned.links if at == pronoun):
        place = max(
            places, key=lambda to: (french[to].lower() in _CLASS_OF, (pronoun, to) in aligned.sure)
        )
        return Gap(pronoun, place, french[place])
    # As in the dev set, a placeholder follows the translation of the last aligned word before.
    _, last = max((link for link in aligned.links if link[0] < pronoun), default=(0, -1))
    return Gap(pronoun, last + 1, None)


def line(aligned: Aligned) -> str:
    """The sentence in the DiscoMT format."""
    found = sorted(gaps(aligned), key=lambda gap: (gap.place, gap.word is not None))
    french, links = list(aligned.pair.french), aligned.links
    # From the right, so that a placeholder moves no gap that is still to come.
    for gap in reversed(found):
        if gap.word is None:
            french.insert(gap.place, "")
            links = {(at, to + (to >= gap.place)) for at, to in links} | {(gap.pronoun, gap.place)}
        french[gap.place] = f"REPLACE_{gap.pronoun}"
    columns = [
        [gap.label for gap in found],
        [gap.word or "NONE" for gap in found],
        aligned.pair.english,
        french,
        [f"{at}-{to}" for at, to in sorted(links)],
    ]
    return "\t".join(" ".join(column) for column in columns) + "\n"


def recovered(dev: Dev, beside: list[Pair]) -> int:
    """How many of dev's labels the procedure finds again. Training never sees this alignment."""
    aligned = align(dev.pairs + beside)[: len(dev.pairs)]
    return sum(
        labels.get(gap.pronoun) == gap.label
        for sentence, labels in zip(aligned, dev.labels, strict=True)
        for gap in gaps(sentence)
    )
