"""`./run derive borrowed`: for words of any language, the English word whose vector they take.

A multilingual encoder is far too large to ship, so it is distilled into this table. It is weakest
on just the words that matter most, so Unicode's names for coloured emoji overrule it.
"""

import argparse
import csv
import json
import math
import re
import tarfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from . import options

ENCODER = "sentence-transformers/LaBSE"
WORDINGS = Path(__file__).parents[2] / "words" / "wordings-en.txt"
LEAST_USES = 8
# The whole encoder is too slow for its half a million tokens, so its input embeddings shortlist
# this many for each English word: for one of a colour's name or a common one, and for any other.
NEIGHBOURS = (70, 14)
COMMON = 150
LEAST_LIKENESS = 0.6
# Among near synonyms, the commoner word is the better learnt.
FAMILIARITY = 0.012
EMOJI = {
    "red": "❤🔴🟥",
    "orange": "🧡🟠🟧🔶📙",
    "yellow": "💛🟡🟨",
    "green": "💚🟢🟩📗",
    "blue": "💙🔵🟦🔷📘",
    "purple": "💜🟣🟪",
    "brown": "🤎🟤🟫",
    "black": "🖤⚫⬛",
    "white": "🤍⚪⬜",
    "pink": "🩷",
    "grey": "🩶",
    "cyan": "🩵",
}
HEADER = """\
# Each English word, and the words of any language that are read as it. `./run derive borrowed` made
# this from LaBSE (Feng et al. 2022; Apache-2.0) and Unicode CLDR's emoji names (Unicode-3.0)."""


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _is_word(text: str) -> bool:
    return bool(text) and all(unicodedata.category(letter)[0] in "LM" for letter in text)


def _english(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in re.findall("[a-z]{2,}", text.lower()))


def _column(path: Path, name: str) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[name] for row in csv.DictReader(file) if row.get("language", "en") == "en"]


class Encoder:
    def __init__(self) -> None:
        self.tokeniser: Any = AutoTokenizer.from_pretrained(ENCODER)
        self.network: Any = AutoModel.from_pretrained(ENCODER).eval()
        self.ids = {
            token: index
            for token, index in sorted(self.tokeniser.get_vocab().items())
            if _is_word(token) and token == _folded(token)
        }

    def shortlist(self, counts: dict[str, int]) -> set[str]:
        """For each word, so many tokens whose input embeddings are nearest to its own."""
        table = self.network.embeddings.word_embeddings.weight
        centre, tokens = table.mean(0), list(self.ids)
        rows = normalize(table[list(self.ids.values())] - centre)
        pieces = self.tokeniser(list(counts), add_special_tokens=False)["input_ids"]
        words = torch.stack([table[ids].mean(0) for ids in pieces]) - centre
        nearest = torch.cat([(part @ rows.T).topk(max(NEIGHBOURS))[1] for part in words.split(64)])
        lists = zip(nearest.tolist(), counts.values(), strict=True)
        return {tokens[index] for indices, count in lists for index in indices[:count]}

    def vectors(self, words: Sequence[str]) -> Tensor:
        batches = [list(words[start : start + 256]) for start in range(0, len(words), 256)]
        inputs = (self.tokeniser(batch, padding=True, return_tensors="pt") for batch in batches)
        progress = tqdm(inputs, total=len(batches), unit="batch", mininterval=5)
        return torch.cat([self.network(**batch).pooler_output for batch in progress])


def _by_encoder(uses: Counter[str], names: Counter[str]) -> dict[str, str]:
    encoder = Encoder()
    common = {word for word, _ in uses.most_common(COMMON)}
    known = uses + names + _english([WORDINGS.read_text()])
    anchors = sorted(
        word
        for word in known
        if names[word] > 1
        or (word in encoder.ids and not 0 < uses[word] == known[word] < LEAST_USES)
    )
    counts = {word: NEIGHBOURS[word not in common and word not in names] for word in anchors}
    words = sorted(encoder.shortlist(counts) - set(anchors))
    theirs, ours = encoder.vectors(words), encoder.vectors(anchors)
    likeness = normalize(theirs - ours.mean(0)) @ normalize(ours - ours.mean(0)).T
    bonus = torch.tensor([FAMILIARITY * math.log(known[word]) for word in anchors])
    best = (likeness + bonus).argmax(1).tolist()
    return {
        word: anchors[index]
        for word, index, row in zip(words, best, likeness, strict=True)
        if row[index] >= LEAST_LIKENESS
    }


def _colour_words(annotations: dict[str, dict[str, list[str]]]) -> dict[str, str]:
    """The words that one language has for emoji of one colour, and for few others."""
    emoji_of: dict[str, set[str]] = defaultdict(set)
    for emoji, entry in annotations.items():
        for phrase in entry.get("default", []) + entry.get("tts", []):
            for word in filter(_is_word, _folded(phrase).split()):
                emoji_of[word].add(emoji)
    found = {}
    for word, named in emoji_of.items():
        shares = {colour: len(named & set(own)) for colour, own in EMOJI.items()}
        colour = max(shares, key=lambda colour: shares[colour])
        others = sum(shares.values()) - shares[colour] - (colour == "blue" and shares["cyan"])
        name = _folded("".join(annotations.get(EMOJI[colour][0], {}).get("tts", [])))
        # With one emoji to go by, only its name tells the colour's word from "cute" or "love".
        is_sure = shares[colour] > 1 or (len(EMOJI[colour]) == 1 and word in name)
        if shares[colour] and is_sure and not others and len(named) <= 8 * len(EMOJI[colour]):
            found[word] = colour
    # Where the light blue heart's name has the word for blue, the other word is that for light.
    heart = _folded(" ".join(annotations.get(EMOJI["cyan"], {}).get("tts", []))).split()
    if any(found.get(word) == "blue" for word in heart):
        found |= {word: "light" for word in heart if found.get(word) == "cyan"}
    return found


def _by_emoji(package: Path) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    with tarfile.open(package) as archive:
        for member in archive:
            file = archive.extractfile(member)
            if file and member.name.endswith("/annotations.json"):
                annotations = json.load(file)["annotations"].get("annotations", {})
                for word, colour in _colour_words(annotations).items():
                    votes[word][colour] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in votes.items()}


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(prog="./run derive borrowed", description=__doc__)
    parser.add_argument("emoji", type=Path, help="the package cldr-annotations-full")
    parser.add_argument("corpus", type=Path, help="en-train.csv")
    parser.add_argument("names", type=Path, help="names.csv")
    arguments = parser.parse_args()
    uses = _english(_column(arguments.corpus, "contents"))
    names = _english(_column(arguments.names, "name"))
    colour_words = _by_emoji(arguments.emoji)
    table = _by_encoder(uses, names) | colour_words
    borrowers = defaultdict(list)
    for word, english in sorted(table.items()):
        if uses[word] < LEAST_USES and word not in names:
            borrowers[english].append(word)
    print(HEADER)
    for english, words in sorted(borrowers.items()):
        print(english, "=", *words)


if __name__ == "__main__":
    options.run(main)
