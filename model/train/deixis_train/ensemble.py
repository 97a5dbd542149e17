"""The shipped design: members trained apart, which speak and listen as one."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, linear

from .data import SAID
from .network import EMBEDDING, HIDDEN, MEMORY, Member, features, stands
from .player import Player


class Ensemble(Player):
    """Its speaker averages the members' logits, and so does its direct listener."""

    def __init__(self, members: Sequence[Member], blend: Tensor) -> None:
        """`blend` has each language's weights for the speaker's evidence and the listener's."""
        super().__init__()
        self.members = list(members)
        self.registered = nn.ModuleList(members)
        self.blend = blend
        # Side by side, the members' vectors take one look-up, and give the mean of their logits
        # in one product.
        self.vectors = torch.cat([member.tokens.table() for member in members], 1)
        self.voices = torch.cat([member.languages.weight for member in members], 1).detach()
        self.stances = torch.cat([member.stances.weight for member in members], 1).detach()
        self.logit = members[0].tokens.logit
        # Each language's bias rides along in that product.
        bias = torch.stack([member.bias for member in members]).mean(0).detach()
        self.output = torch.cat([self.vectors[members[0].tokens.spoken] / len(members), bias.T], 1)
        self.flags = torch.eye(len(bias))

    def evidence(
        self, colours: Tensor, language: Tensor, tokens: Tensor, stances: Tensor
    ) -> Tensor:
        """[rows, 3, 3]: for each colour, log S(tokens | colour) and the two logits of `judge`."""
        scene = features(colours)
        vectors = embedding(tokens, self.vectors) + embedding(stances, self.stances)
        vectors = vectors + embedding(language, self.voices).unsqueeze(1)
        later = stances[:, 1:, None]
        counted = stands(later).float()
        scale = counted.sum(1, keepdim=True).rsqrt().unsqueeze(-1)
        intents, judged = [], []
        for member, own in zip(self.members, vectors.split(EMBEDDING, -1), strict=True):
            seen = member.eye(*scene).unsqueeze(1)
            text = member.read(own).unsqueeze(2)
            before = text[:, :-1] + member.next_stances(later)
            intents.append(member.intent(member.speaking(before, member.speaking.colour(seen))))
            heard = member.listening(text[:, 1:], member.listening.colour(seen))
            heed = embedding(later, member.heed.unsqueeze(1)) * scale
            judged.append(member.judge((heard * heed).sum(1)))
        flags = embedding(language, self.flags)[:, None, None] + 0 * intents[0][..., :1]
        logits = linear(torch.cat([*intents, flags], -1), self.output)
        said = self.logit[tokens[:, 1:, None, None]].expand(-1, -1, 3, 1)
        likelihood = (logits.log_softmax(-1).gather(3, said) * counted.unsqueeze(-1)).sum(1)
        return torch.cat([likelihood, torch.stack(judged).mean(0)], -1)

    def hear(
        self, colours: Tensor, language: Tensor, tokens: Tensor, stances: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`believe`'s answers, and how likely the text is to be true of each colour."""
        evidence = self.evidence(colours, language, tokens, stances)
        live = (evidence[..., :2] * self.blend[language].unsqueeze(1)).sum(-1)
        return live.softmax(1), evidence[..., 0].softmax(1), evidence[..., 2].sigmoid()

    def believe(self, colours: Tensor, language: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        return self.hear(colours, language, tokens, torch.full_like(tokens, SAID))[:2]

    def encode(self, colours: Tensor, language: Tensor) -> tuple[Tensor, Tensor]:
        scene = features(colours)
        parts = [member.speaking.colour(member.eye(*scene)[:, 2]) for member in self.members]
        context = torch.cat([language.float().unsqueeze(1), *parts], 1)
        return context, torch.zeros(colours.size(0), 2 * MEMORY * len(self.members))

    def decode(self, context: Tensor, state: Tensor, token: Tensor) -> tuple[Tensor, Tensor]:
        flag, *colours = context.split([1] + [2 * HIDDEN] * len(self.members), 1)
        language = flag[:, 0].long()
        vectors = embedding(token, self.vectors) + embedding(language, self.voices)
        memories = iter(state.unsqueeze(0).split(MEMORY, 2))
        intents, next_state = [], []
        for member, colour, own in zip(
            self.members, colours, vectors.split(EMBEDDING, 1), strict=True
        ):
            _, (hidden, cell) = member.lstm(own.unsqueeze(1), (next(memories), next(memories)))
            intents.append(member.intent(member.speaking(torch.cat([hidden[0], own], 1), colour)))
            next_state += [hidden[0], cell[0]]
        logits = linear(torch.cat([*intents, embedding(language, self.flags)], 1), self.output)
        return logits, torch.cat(next_state, 1)
