"""Word2vec spaces for both languages."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from gensim.models import Word2Vec
from torch import Tensor

from . import corpus

SIZE = 64
EPOCHS = 2
# Ids 0 to 2 are no word, an unknown word and a gap; they have no vector.
RESERVED = 3


@dataclass(frozen=True)
class Method:
    skip_gram: bool
    hierarchical: bool

    def __str__(self) -> str:
        return f"{'Skip-gram' if self.skip_gram else 'CBOW'} {'HS' if self.hierarchical else 'NS'}"


METHODS = [Method(skip_gram, tree) for skip_gram in (True, False) for tree in (True, False)]


@dataclass(frozen=True)
class Spaces:
    """Row `n` is the vector of the word with id `n`."""

    english: Tensor
    french: Tensor


def train(work: Path, method: Method, seed: int) -> Spaces:
    return Spaces(*(_space(work, language, method, seed) for language in ("english", "french")))


def _space(work: Path, language: str, method: Method, seed: int) -> Tensor:
    path = work / f"{language} {method} {seed}.npy"
    if not path.exists():
        print(f"Training word2vec: {language}, {method}", file=sys.stderr)
        words = json.loads((work / "vocabulary.json").read_text(encoding="utf-8"))[language]
        # The paper's settings: five words each side, ten negative samples, no sub-sampling.
        model = Word2Vec(
            corpus.sentences(work, language),
            vector_size=SIZE,
            sg=method.skip_gram,
            hs=method.hierarchical,
            negative=0 if method.hierarchical else 10,
            window=5,
            sample=0,
            min_count=2,
            epochs=EPOCHS,
            workers=1,
            seed=seed,
        )
        vectors = np.zeros((RESERVED + len(words), SIZE), np.float32)
        for row, word in enumerate(words, RESERVED):
            if word in model.wv:
                vectors[row] = model.wv[word]
        np.save(path, vectors)
    return torch.from_numpy(np.load(path))
