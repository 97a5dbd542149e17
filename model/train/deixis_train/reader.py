"""The reader: follows a conversation, and says where the speaker ends up standing on each token.

It never sees the colours, which makes it cheap enough to train on far more wordings than the
members could. They then need to learn only what each stance means.
"""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from .data import (
    ACTS,
    COMPOSED,
    NAMED,
    NEXT,
    NOT_KNOWN,
    PAD,
    PLAYED,
    SAID,
    SKIPPED,
    STANCES,
    TRANSLATED,
    UNKNOWN,
    Corpus,
    Rounds,
)
from .schedule import descend
from .tokens import Tokens

EMBEDDING = 40
MEMORY = 56
BATCH = 128
RATE = 1.2e-2
WEIGHT_DECAY = 0.02
PASSES = 2
LEAST_STEPS = 60
# Real rounds of many tokens are few, and the most like what it will meet.
LONG = 8
LONG_REPEATS = 5
# So that it learns to read past a word that it has never met.
TOKEN_DROPOUT = 0.05
TOKEN_SWAPS = 0.015


class Reader(nn.Module):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self.tokens = Tokens(corpus, EMBEDDING)
        self.lstm = nn.LSTM(EMBEDDING, MEMORY, 2, batch_first=True, bidirectional=True)
        self.classes = nn.Linear(2 * MEMORY, STANCES + ACTS)

    def forward(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each token's stance and act. No row may be padded."""
        stances, acts = self.classes(self.lstm(vectors)[0]).split([STANCES, ACTS], -1)
        return stances, acts

    def frozen(self) -> "FrozenReader":
        return FrozenReader(self)


class FrozenReader(nn.Module):
    """`reader.onnx`."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader.eval()
        self.table = reader.tokens.table()

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        stances, acts = self.reader(embedding(tokens, self.table))
        return stances.flatten(1), acts.flatten(1)


def train(corpus: Corpus) -> Reader:
    """Goes over the composed rounds, among real ones."""
    reader, rounds = Reader(corpus), corpus.rounds
    composed = rounds.count(COMPOSED)
    shares = {COMPOSED: 1.0, PLAYED: 0.15, TRANSLATED: 0.06, NAMED: 0.04}
    rows = torch.cat(
        [rounds.draw(kind, share * max(composed, 5000)) for kind, share in shares.items()]
    )
    rounds = rounds[rows]
    is_long = (rounds.source <= TRANSLATED) & (rounds.lengths >= LONG)
    rows = torch.arange(len(rounds)).repeat_interleave(torch.where(is_long, LONG_REPEATS, 1))
    rounds = rounds[rows[torch.randperm(len(rows))]]
    once = list(rounds.by_length(BATCH))
    alike = once * max(PASSES, -(-LEAST_STEPS // max(len(once), 1)))
    listener = corpus.vocabulary["tokens"].index("<listener>")
    words = len(corpus.vocabulary["tokens"])

    def loss(rows: Tensor) -> Tensor:
        batch = rounds[rows]
        noise = torch.rand(batch.tokens.shape)
        noise[(batch.tokens <= NEXT) | (batch.tokens == listener)] = 1
        others = torch.randint(NEXT + 1, words, batch.tokens.shape)
        swapped = (noise < TOKEN_DROPOUT + TOKEN_SWAPS) & (others != listener)
        tokens = others.where(swapped, batch.tokens).masked_fill(noise < TOKEN_DROPOUT, UNKNOWN)
        total = torch.zeros([])
        for logits, known in zip(
            reader(reader.tokens(tokens)), (batch.stances, batch.acts), strict=True
        ):
            labels = known.flatten().long()
            total = total + cross_entropy(
                logits.flatten(0, 1), labels, ignore_index=NOT_KNOWN, reduction="sum"
            )
        return total / (8 * BATCH)

    if alike:
        batches = [alike[index] for index in torch.randperm(len(alike))]
        descend(reader.parameters(), batches, loss, RATE, WEIGHT_DECAY, "reader")
    return reader.eval()


@torch.no_grad()
def followed(reader: Reader, rounds: Rounds) -> Rounds:
    """The rounds as the members hear them: without what is skipped, and people's with the stances
    that the reader gives them, as when it serves."""
    stances = rounds.stances.clone()
    real = (rounds.source <= TRANSLATED).nonzero()[:, 0]
    for rows in rounds[real].by_length(512):
        tokens = rounds[real[rows]].tokens
        read = reader(reader.tokens(tokens))[0].argmax(-1)
        read[:, [0, -1]] = SAID
        stances[real[rows], : tokens.size(1)] = read.to(stances.dtype)
    dropped = (stances == SKIPPED) | (rounds.tokens == PAD)
    order = dropped.to(torch.int8).argsort(dim=1, stable=True)
    tokens = rounds.tokens.masked_fill(dropped, PAD).gather(1, order)
    return replace(
        rounds, tokens=tokens, stances=stances.masked_fill(dropped, SKIPPED).gather(1, order)
    )
