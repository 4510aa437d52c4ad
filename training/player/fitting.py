"""The loop that runs a lesson. The vision networks' loop has no place for a second optimiser or for a GPU."""

import time
from pathlib import Path

import torch
from torch import nn

from training.player.lessons import Lesson
from training.player.network import PlayerNetwork

_CHECKPOINT_EVERY = 200
_WARM_UP = 200
_DECAYING_SHARE = 0.7


def load_finished(network: PlayerNetwork, checkpoint: Path, steps: int) -> bool:
    """Take the checkpoint's weights if it has done all the steps, and say whether it had."""
    state = torch.load(checkpoint, map_location="cpu") if checkpoint.exists() else None
    if state is None or state["done"] < steps:
        return False
    network.load_state_dict(state["network"])
    return True


def fit(network: PlayerNetwork, lesson: Lesson, *, steps: int, rate: float, checkpoint: Path) -> None:
    """Train, or go on from the checkpoint with fresh games."""
    matrices = [parameter for parameter in network.parameters() if parameter.ndim == 2]
    vectors = [parameter for parameter in network.parameters() if parameter.ndim < 2]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([*vectors, *lesson.parameters()], betas=(0.9, 0.99), weight_decay=0, fused=True),
    ]
    parts = {"network": network, "lesson": lesson, "muon": optimisers[0], "adam": optimisers[1]}
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=network.score.device)
        done = state["done"]
        for name, part in parts.items():
            part.load_state_dict(state[name])
    losses, started = [], time.monotonic()
    for step in range(done + 1, steps + 1):
        loss = lesson()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / _WARM_UP, 1, (1 - step / steps) / _DECAYING_SHARE)
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.detach())
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"done": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            figures = f"loss {torch.stack(losses).mean():.4f}, {lesson.dealt:,} games"
            print(f"{checkpoint.stem} {step}/{steps}: {figures}, {time.monotonic() - started:.0f} s", flush=True)
            losses.clear()
