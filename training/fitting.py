"""The loop that all networks are trained by, and their export."""

import math
import time
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from training.labels import UNKNOWN
from training.warm_start import HALVED, warm_start

_CHECKPOINT_EVERY = 500
_FEW_WEIGHTS = 2000


def fit(
    network: nn.Module,
    batch_loss: Callable[[np.random.Generator], Tensor],
    *,
    steps: int,
    rate: float,
    seed: int,
    checkpoint: Path,
    bfloat: bool = False,
    muon: bool = False,
) -> None:
    """Train, or go on from the checkpoint. Each batch follows from its step, so a pause changes nothing.

    A network starts from the file NAME.start.onnx beside its checkpoint, if there is one. `bfloat` computes in 16 bits.
    With `muon`, layers take orthogonalised steps, which learn sooner than Adam's.
    """
    optimisers = _optimisers(network, muon=muon)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        for name, optimiser in optimisers.items():
            optimiser.load_state_dict(state[name])
        done = state["done"]
    elif (start := checkpoint.with_suffix(".start.onnx")).exists():
        warm_start(network, start, lambda: batch_loss(np.random.default_rng([seed, 0])))
    network.train()
    losses, started = [], time.monotonic()
    for step in range(done + 1, steps + 1):
        for group in (group for each in optimisers.values() for group in each.param_groups):
            group["lr"] = rate * min(step / 150, 1) * (1 + math.cos(math.pi * step / steps)) / 2
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat):
            loss = batch_loss(np.random.default_rng([seed, step]))
        network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        for optimiser in optimisers.values():
            optimiser.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            states = {name: each.state_dict() for name, each in {"network": network, **optimisers}.items()}
            torch.save(states | {"done": step}, partial)
            partial.replace(checkpoint)
            seconds = time.monotonic() - started
            print(f"{checkpoint.stem} {step}/{steps}: loss {np.mean(losses):.4f}, {seconds:.0f} s", flush=True)
            losses.clear()
    network.eval()


def _optimisers(network: nn.Module, *, muon: bool) -> dict[str, torch.optim.Optimizer]:
    matrices = [parameter for parameter in network.parameters() if parameter.ndim > 1]
    others = {"params": [parameter for parameter in network.parameters() if parameter.ndim <= 1], "weight_decay": 0.0}
    groups = [others] if muon else [{"params": matrices, "weight_decay": 0.03}, others]
    optimisers = {"optimiser": torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)}
    if muon:
        views = [_as_matrix(parameter.detach()) for parameter in matrices]

        def share_gradients(*_: object) -> None:
            for view, parameter in zip(views, matrices, strict=True):
                view.grad = None if parameter.grad is None else _as_matrix(parameter.grad)

        optimisers["muon"] = torch.optim.Muon(views, weight_decay=0.05, adjust_lr_fn="match_rms_adamw")
        optimisers["muon"].register_step_pre_hook(share_gradients)
    return optimisers


def _as_matrix(weights: Tensor) -> Tensor:
    """A row for each output, in the same memory. A convolution's must have their channels last."""
    return weights.movedim(1, -1).view(len(weights), -1)


def check_same_run(folder: Path, settings: str) -> None:
    """Refuse to go on from checkpoints that were made with other settings."""
    record = folder / "settings.txt"
    if not record.exists():
        record.write_text(settings, encoding="utf-8")
    elif (earlier := record.read_text(encoding="utf-8")) != settings:
        raise click.UsageError(f"{folder} holds a run with {earlier}. Give those, or another --folder.")


def known_binary_loss(logits: Tensor, wanted: Tensor, counted: Tensor | bool = True) -> Tensor:
    """Cross-entropy to which unknown labels, and any not `counted`, add nothing."""
    weights = ((wanted != UNKNOWN) & counted).float()
    return functional.binary_cross_entropy_with_logits(logits, wanted.clamp(min=0), weights)


def export(network: nn.Module, path: Path, examples: dict[str, Tensor], free_axes: dict[str, list[int]]) -> None:
    """Write the network as ONNX, with the axes of its inputs that may have any length."""
    torch.onnx.export(
        network,
        tuple(examples.values()),
        path,
        input_names=list(examples),
        dynamic_axes={name: {axis: f"{name}{axis}" for axis in axes} for name, axes in free_axes.items()},
        opset_version=17,
        dynamo=False,
    )
    halve_weights(path)


def halve_weights(path: Path) -> None:
    """Store the larger weights in 16 bits, since phones download them. They are widened again as the network loads."""
    model = onnx.load(path)
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and math.prod(weights.dims) > _FEW_WEIGHTS:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), name + HALVED))
            model.graph.node.insert(0, helper.make_node("Cast", [name + HALVED], [name], to=onnx.TensorProto.FLOAT))
    onnx.checker.check_model(model)
    onnx.save(model, path)
