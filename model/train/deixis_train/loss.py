"""What a member is trained to do with a batch of rounds."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, linear, one_hot

from .data import (
    CHECKED,
    NAMED,
    NEXT,
    NOT_KNOWN,
    PAD,
    RETRACTED,
    SAID,
    TRANSLATED,
    UNKNOWN,
    Rounds,
)
from .network import HIDDEN, Member, features, stands

# The weights of the speaker's own likelihood and of the truths, beside 1 for each listener's loss.
FLUENCY = 0.25
TRUTH = 0.3
# How much of the label is the colour that the human listener clicked. A description that misled
# a person is a poor one, and should not be learnt as firmly.
CLICK_SHARE = 0.4
COLOUR_JITTER = 2.0  # in degrees of hue and in points of saturation
TOKEN_DROPOUT = 0.05
# This share of people's rounds is heard with every token as said, which is how the model speaks.
LITERAL_SHARE = 0.25
# The survey teaches speech only this far from the game's one lightness.
OTHER_LIGHTNESS = 6


def loss(member: Member, batch: Rounds, listener: int) -> Tensor:
    """Summed over the batch. `listener` is the token before a listener's message."""
    is_real = batch.source <= TRANSLATED
    stances = _some_literal(batch, is_real, listener)
    seen = member.eye(*features(_jittered(batch.colours)))
    is_word = (batch.tokens > NEXT) & (batch.tokens != listener)
    dropped = (torch.rand(batch.tokens.shape) < TOKEN_DROPOUT) & is_word
    voice = (
        member.languages(batch.language) + (batch.source == TRANSLATED)[:, None] * member.translated
    )
    vectors = member.tokens(batch.tokens.masked_fill(dropped, UNKNOWN)) + member.stances(stances)
    text = member.read(vectors + voice.unsqueeze(1)).unsqueeze(2)
    later, has_target = stances[:, 1:], batch.source != CHECKED
    counted = stands(later)

    # The heads cost the most, so they run on a flat list of the tokens that they need.
    row, step = (counted & has_target[:, None]).nonzero().unbind(1)
    before = text[row, step] + member.next_stances(later[row, step]).unsqueeze(1)
    spoken = member.speaking(before, member.speaking.colour(seen).index_select(0, row))
    # The bias rides along in the product, which saves a pass over the largest tensor.
    flags = one_hot(batch.language[row], len(member.bias)).float().unsqueeze(1).expand(-1, 3, -1)
    output = torch.cat([member.tokens(member.tokens.spoken), member.bias.T], 1)
    logits = linear(torch.cat([member.intent(spoken), flags], -1).flatten(0, 1), output)
    said = member.tokens.logit[batch.tokens[row, step + 1]].repeat_interleave(3)
    surprisal = cross_entropy(logits, said, reduction="none").view(-1, 3)
    likelihood = -torch.zeros(len(batch), 3).index_add(0, row, surprisal)

    row, step = (batch.tokens[:, 1:] != PAD).nonzero().unbind(1)
    colour = member.listening.colour(seen).index_select(0, row)
    heed = member.heed[later[row, step]] * counted.sum(1).rsqrt()[row]
    heard = member.listening(text[row, step + 1], colour) * heed.view(-1, 1, 1)
    direct, truth = member.judge(
        torch.zeros(len(batch), 3, HIDDEN).index_add(0, row, heard)
    ).unbind(-1)

    label = (1 - CLICK_SHARE) * one_hot(batch.target, 3) + CLICK_SHARE * one_hot(batch.clicked, 3)
    label = label * has_target[:, None]
    listening = sum(
        cross_entropy(logits, label, reduction="sum") for logits in (likelihood, direct)
    )
    is_off = (batch.colours[:, 0, 2] - 50).abs() >= OTHER_LIGHTNESS
    imitated = is_real | ((batch.source == NAMED) & is_off)
    fluency = (likelihood.gather(1, batch.target[:, None])[:, 0] * imitated).sum()
    known = batch.truths != NOT_KNOWN
    untruth = binary_cross_entropy_with_logits(truth[known], batch.truths[known], reduction="sum")
    return listening - FLUENCY * fluency + TRUTH * untruth


def _some_literal(batch: Rounds, is_real: Tensor, listener: int) -> Tensor:
    is_monologue = ~((batch.tokens == listener) | (batch.stances >= RETRACTED)).any(1)
    is_literal = is_real & is_monologue & (torch.rand(len(batch)) < LITERAL_SHARE)
    return batch.stances.long().masked_fill(is_literal[:, None] & (batch.tokens != PAD), SAID)


def _jittered(colours: Tensor) -> Tensor:
    moved = colours + torch.randn_like(colours) * torch.tensor([COLOUR_JITTER, COLOUR_JITTER, 0])
    return torch.cat([moved[..., :1] % 360, moved[..., 1:].clamp(0, 100)], -1)
