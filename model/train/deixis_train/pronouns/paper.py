"""The paper's perceptron, and its Table 1."""

from pathlib import Path
from statistics import mean

import torch
from torch import Tensor, nn

from . import fitting, spaces
from .data import CLASSES, Inputs, Instances, macro_f

# Each row of the table adds one group of features.
ROWS = (
    "English words",
    "+ antecedent",
    "+ antecedent's tags",
    "+ French words",
    "+ French words' tags",
)
HIDDEN = 128
EPOCHS = 12
RUNS = 3
# The paper's windows are the start of ours.
_ENGLISH, _FRENCH = 7, 5


def _groups(space: spaces.Spaces, inputs: Inputs) -> list[Tensor]:
    words = inputs["antecedent"]
    count = (words > 0).sum(1, keepdim=True).clamp(1)
    french_tags = inputs["french_tags"].unflatten(1, (inputs["french"].shape[1], -1))
    return [
        space.english[inputs["english"][:, :_ENGLISH]].flatten(1),
        space.french[words].sum(1) / count,
        inputs["antecedent_tags"].unflatten(1, (words.shape[1], -1)).sum(1) / count,
        space.french[inputs["french"][:, :_FRENCH]].flatten(1),
        french_tags[:, :_FRENCH].flatten(1).float(),
    ]


class Perceptron(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(width, HIDDEN), nn.Sigmoid(), nn.Linear(HIDDEN, len(CLASSES))
        )

    def forward(self, inputs: Inputs) -> Tensor:
        logits: Tensor = self.layers(inputs["vector"])
        return logits


def _score(train: Instances, dev: Instances, title: str) -> float:
    network = Perceptron(train.inputs["vector"].shape[1])
    fitting.fit(network, train, EPOCHS, 1e-2, title)
    return macro_f(dev.gold, fitting.logits(network, dev).argmax(1))


def table(work: Path, train: Instances, dev: Instances, seed: int) -> str:
    """Fine macro-F on dev, in Markdown."""
    cells = [[name] for name in ROWS]
    for method in spaces.METHODS:
        space = spaces.train(work, method, seed)
        for count, row in enumerate(cells, 1):
            joined = [
                Instances({"vector": torch.cat(_groups(space, part.inputs)[:count], 1)}, part.gold)
                for part in (train, dev)
            ]
            scores = [_score(joined[0], joined[1], f"{method}, {row[0]}") for _ in range(RUNS)]
            row.append(f"{mean(scores):.1f}")
    header = ["Features", *map(str, spaces.METHODS)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])
