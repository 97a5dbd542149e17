"""Token vectors, of which a rare or foreign token's is a step away from one that it is like."""

import torch
from torch import Tensor, nn

from .data import PAD, UNKNOWN, Corpus


class Tokens(nn.Module):
    def __init__(self, corpus: Corpus, size: int) -> None:
        super().__init__()
        count = len(corpus.vocabulary["tokens"])
        self.like = torch.full([count], PAD)
        for token, like in corpus.borrowing["like"].items():
            self.like[int(token)] = like
        self.spoken = torch.tensor(corpus.borrowing["spoken"])
        places = torch.full([count], -1).index_put((self.spoken,), torch.arange(len(self.spoken)))
        stand_in = torch.where(self.like == PAD, -1, places[self.like])
        # Which of the speaker's logits stands for each token.
        self.logit = places.where(places >= 0, stand_in.where(stand_in >= 0, places[UNKNOWN]))
        self.own = nn.Parameter(0.3 * torch.randn(count, size) * (self.like == PAD)[:, None])

    def forward(self, tokens: Tensor) -> Tensor:
        like = self.like[tokens]
        look_up = nn.functional.embedding
        return look_up(tokens, self.own) + look_up(like, self.own) * (like != PAD).unsqueeze(-1)

    def table(self) -> Tensor:
        """Every vector, for a graph to look up in one step."""
        return self.forward(torch.arange(len(self.own))).detach()
