"""The loop that trains every network of the shipped design."""

from collections.abc import Callable, Iterable, Sequence

import torch
from torch import Tensor, nn
from tqdm import tqdm


def descend(
    parameters: Iterable[Tensor],
    batches: Sequence[Tensor],
    loss: Callable[[Tensor], Tensor],
    rate: float,
    weight_decay: float,
    label: str,
) -> None:
    parameters = list(parameters)
    optimiser = torch.optim.AdamW(
        parameters, rate, betas=(0.9, 0.99), weight_decay=weight_decay, fused=True
    )
    # Up for a tenth of the steps, then down to nothing.
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(10 * (step + 1), (len(batches) - step) / 0.9) / len(batches)
    )
    # Twice as fast on a processor with bfloat16, and ignored by one without.
    torch.set_float32_matmul_precision("medium")
    for rows in tqdm(batches, desc=label, unit="batch", mininterval=2):
        optimiser.zero_grad()
        loss(rows).backward()
        nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
        optimiser.step()
        schedule.step()
    torch.set_float32_matmul_precision("highest")
