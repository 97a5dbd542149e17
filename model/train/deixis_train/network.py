"""One member of the ensemble: a speaker and a direct listener that share what they see and read.

The LSTM reads the text without the colours, and meets them only in the two small heads. So the
text is read once for all three candidate targets, which is what makes scoring cheap.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from .colours import AXES_SIZE, FOURIER_SIZE, TARGET_LAST, axes, fourier
from .data import DENIED, SAID, STANCES, Corpus
from .tokens import Tokens

COLOUR = 64
HIDDEN = 96
EMBEDDING = 48
MEMORY = 64
TEXT_DROPOUT = 0.2
COLOUR_DROPOUT = 0.1
# Fourier features can memorise single colours, so they start out faint.
FOURIER_SCALE = 0.15


class Dropout(nn.Module):
    """On a CPU, `nn.Dropout` draws its mask several times more slowly than this."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        return values * ((torch.rand_like(values) > self.rate) / (1 - self.rate))


def features(colours: Tensor) -> tuple[Tensor, Tensor]:
    """Each colour's own features, and its differences from each of the other two."""
    own = axes(colours)
    gaps = own.unsqueeze(2) - own[:, TARGET_LAST[:, :2]]
    distance = 0.5 * ((gaps * gaps)[..., :3].sum(-1, keepdim=True) + 0.01).log()
    # "Darker" holds however small the gap, so its direction is given apart from its size.
    contrasts = torch.cat([gaps, (4 * gaps).tanh(), distance], -1)
    return torch.cat([own, FOURIER_SCALE * fourier(colours)], -1), contrasts


class Eye(nn.Module):
    """Encodes each colour as a candidate target. The order of the other two cannot matter."""

    def __init__(self) -> None:
        super().__init__()
        self.alone = nn.Linear(AXES_SIZE + FOURIER_SIZE, COLOUR)
        self.as_target = nn.Linear(COLOUR, COLOUR)
        self.as_other = nn.Linear(COLOUR, COLOUR, bias=False)
        self.contrast = nn.Linear(2 * AXES_SIZE + 1, COLOUR, bias=False)
        self.combine = nn.Linear(3 * COLOUR, HIDDEN)
        self.dropout = Dropout(COLOUR_DROPOUT)

    def forward(self, own: Tensor, contrasts: Tensor) -> Tensor:
        alone = silu(self.alone(own))
        others = self.as_other(alone)[:, TARGET_LAST[:, :2]]
        pairs = silu(self.as_target(alone).unsqueeze(2) + others + self.contrast(contrasts))
        first, second = pairs.unbind(2)
        pooled = torch.cat([alone, first + second, (first - second).abs()], -1)
        seen: Tensor = self.dropout(silu(self.combine(pooled)))
        return seen


class Meeting(nn.Module):
    """Where text meets a colour: each adds to the other and scales it."""

    def __init__(self) -> None:
        super().__init__()
        self.colour = nn.Linear(HIDDEN, 2 * HIDDEN)
        self.text = nn.Linear(MEMORY + EMBEDDING, 2 * HIDDEN)
        self.dropout = Dropout(TEXT_DROPOUT)

    def forward(self, text: Tensor, colour: Tensor) -> Tensor:
        """`colour` has been through `self.colour`, once for all of a round's tokens."""
        text_gain, text_shift = self.text(self.dropout(text)).split(HIDDEN, -1)
        colour_gain, colour_shift = colour.split(HIDDEN, -1)
        return silu(text_shift + colour_shift + text_gain * colour_gain)


class Member(nn.Module):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self.eye = Eye()
        self.tokens = Tokens(corpus, EMBEDDING)
        self.languages = nn.Embedding(len(corpus.languages), EMBEDDING)
        nn.init.normal_(self.languages.weight, std=0.3)
        # Added for translated rounds, so that their style stays apart from people's.
        self.translated = nn.Parameter(torch.zeros(EMBEDDING))
        # SAID adds nothing, so the speaker can speak without stances.
        self.stances = nn.Embedding(STANCES, EMBEDDING, padding_idx=SAID)
        self.next_stances = nn.Embedding(STANCES, MEMORY + EMBEDDING, padding_idx=SAID)
        self.dropout = Dropout(TEXT_DROPOUT)
        self.lstm = nn.LSTM(EMBEDDING, MEMORY, batch_first=True)
        self.speaking = Meeting()
        # The speaker's logits are this intent's product with the token vectors, plus `bias`.
        self.intent = nn.Linear(HIDDEN, EMBEDDING)
        self.bias = nn.Parameter(torch.zeros(len(corpus.languages), len(self.tokens.spoken)))
        self.listening = Meeting()
        # How much the direct listener heeds a token of each stance.
        self.heed = nn.Parameter(torch.tensor([0, 0.5, 1, 1, 0.1, 0.3]))
        self.fit = nn.Linear(HIDDEN, 2)
        self.deeper_fit = nn.Sequential(nn.Linear(HIDDEN, HIDDEN), nn.SiLU(), nn.Linear(HIDDEN, 2))

    def read(self, vectors: Tensor) -> Tensor:
        """Each token's vector, with the memory of those before it."""
        vectors = self.dropout(vectors)
        return torch.cat([self.lstm(vectors)[0], vectors], -1)

    def judge(self, evidence: Tensor) -> Tensor:
        """[…, 2]: the direct listener's logit, and that of the text being true of the colour."""
        logits: Tensor = self.fit(evidence) + self.deeper_fit(evidence)
        return logits


def stands(stances: Tensor) -> Tensor:
    """Whether each token is evidence about the target."""
    return (stances == SAID) | (stances == DENIED)
