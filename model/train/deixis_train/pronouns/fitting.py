"""The training loop that every network shares."""

import math

import torch
from torch import Tensor, nn
from tqdm import tqdm

from .data import Instances

BATCH = 256


def fit(network: nn.Module, instances: Instances, epochs: int, rate: float, title: str) -> None:
    steps = epochs * math.ceil(len(instances) / BATCH)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps)
    network.train()
    with tqdm(total=steps, desc=title, leave=False, disable=None) as progress:
        for _ in range(epochs):
            for rows in torch.randperm(len(instances)).split(BATCH):
                batch = instances[rows]
                optimiser.zero_grad()
                nn.functional.cross_entropy(network(batch.inputs), batch.gold).backward()
                optimiser.step()
                schedule.step()
                progress.update()


@torch.no_grad()
def logits(network: nn.Module, instances: Instances) -> Tensor:
    network.eval()
    batches = torch.arange(len(instances)).split(BATCH)
    return torch.cat([network(instances[rows].inputs) for rows in batches])
