"""The shipped design: the paper's perceptron, with more to read and a choice of antecedents."""

import torch
from torch import Tensor, nn

from .data import CLASSES, Inputs

WORD = 32
HIDDEN = 192
DROPOUT = 0.3
# The commonest words get vectors of their own too: word2vec puts `est` and `sont` close together.
TUNED = 1500


class Vectors(nn.Module):
    """A word2vec space, standardised and kept as bytes so that the file is small."""

    table: Tensor
    _STEPS = 32

    def __init__(self, space: Tensor) -> None:
        super().__init__()
        known = space.any(1, keepdim=True)
        standard = nn.functional.normalize((space - space.mean(0)) * known) * space.shape[1] ** 0.5
        self.register_buffer("table", (standard * self._STEPS).round().clamp(-127, 127).char())

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.table).float() / self._STEPS


class Words(nn.Module):
    def __init__(self, vectors: Vectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.project = nn.Linear(vectors.table.shape[1], WORD)
        self.tuned = nn.Embedding(TUNED + 1, WORD, padding_idx=TUNED)
        nn.init.zeros_(self.tuned.weight)

    def forward(self, ids: Tensor) -> Tensor:
        words: Tensor = self.project(self.vectors(ids)) + self.tuned(ids.clamp(max=TUNED))
        return words


class Member(nn.Module):
    def __init__(self, english: Vectors, french: Vectors, example: Inputs) -> None:
        super().__init__()
        widths = {name: tensor.shape[1] for name, tensor in example.items()}
        self.english, self.french = Words(english), Words(french)
        self.candidates = widths["candidates"]
        noun = WORD + widths["candidate_tags"] // self.candidates
        context = (widths["english"] + widths["french"] + 1) * WORD + sum(
            widths[name] for name in ("french_tags", "antecedent_tags", "cues")
        )
        # The last input says that the text is Europarl's, whose register is not TED's.
        self.read = nn.Linear(context + 1, HIDDEN)
        self.query, self.key = nn.Linear(HIDDEN, WORD), nn.Linear(noun, WORD)
        self.attend = nn.Linear(WORD, 1)
        self.recall = nn.Linear(noun, HIDDEN)
        self.dropout = nn.Dropout(DROPOUT)
        self.decide = nn.Linear(HIDDEN, len(CLASSES))

    def forward(self, inputs: Inputs) -> Tensor:
        cues = inputs["cues"].float()
        words = [
            self.english(inputs["english"]).flatten(1),
            self.french(inputs["french"]).flatten(1),
            self.french(inputs["antecedent"]).mean(1),
        ]
        flags = [inputs["french_tags"].float(), inputs["antecedent_tags"].float(), cues]
        europarl = inputs.get("europarl", torch.zeros_like(cues[:, :1]))
        context = self.read(torch.cat([self.dropout(torch.cat(words, 1)), *flags, europarl], 1))
        antecedent = self.recall(self._antecedent(inputs, context.relu()))
        logits: Tensor = self.decide(self.dropout((context + antecedent).relu()))
        return logits

    def _antecedent(self, inputs: Inputs, context: Tensor) -> Tensor:
        """The candidates, each weighed by how well it suits the context."""
        tags = inputs["candidate_tags"].float()
        tags = tags.view(-1, self.candidates, self.key.in_features - WORD)
        nouns = torch.cat([self.french(inputs["candidates"]), tags], 2)
        fit: Tensor = self.attend((self.key(nouns) + self.query(context)[:, None]).tanh())
        return (fit.softmax(1) * nouns).sum(1)


class Ensemble(nn.Module):
    """Takes the inputs in order, as the exporter requires."""

    def __init__(self, members: list[Member], temperature: float, names: list[str]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.temperature = temperature
        self.names = names

    def forward(self, *tensors: Tensor) -> Tensor:
        inputs = dict(zip(self.names, tensors, strict=True))
        logits = torch.stack([member(inputs) for member in self.members])
        return (logits.mean(0) / self.temperature).softmax(1)
