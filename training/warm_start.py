"""Start a network from weights that were exported before, which takes far fewer steps than starting afresh."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

HALVED = ".halved"
"""Ends the name of weights that are stored in 16 bits."""


def warm_start(network: nn.Module, weights: Path, run_batch: Callable[[], object]) -> None:
    """Load each layer of the ONNX file that the network has too, by name. A layer that has grown keeps its new part.

    `run_batch` passes one training batch through the network.
    """
    graph, state, layers = onnx.load(weights).graph, network.state_dict(), dict(network.named_modules())
    stored = {
        each.name.removesuffix(HALVED): torch.tensor(numpy_helper.to_array(each)).float() for each in graph.initializer
    }
    found = {name: values for name, values in stored.items() if name in state}
    folded: dict[nn.Module, Tensor] = {}
    # The export renames the weights that it transposes or folds a batch norm into, but a node keeps its layer's name.
    for node in graph.node:
        if node.op_type not in ("Conv", "MatMul") or node.input[1] not in stored or node.input[1] in state:
            continue
        scopes = node.name.split("/")[1:-1]
        name = ".".join(one for one, inner in pairwise([*scopes, ""]) if not inner.startswith(f"{one}."))
        if name in layers:
            found[f"{name}.weight"] = stored[node.input[1]] if node.op_type == "Conv" else stored[node.input[1]].T
            if node.op_type == "Conv":
                folded[layers[name.removesuffix("0") + "1"]] = stored[node.input[2]]
    for name, values in found.items():
        _copy_overlap(state[name], values)

    def unfold(norm: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        """Make the batch norm give back what it takes away, and add the folded bias."""
        variance, mean = torch.var_mean(inputs[0].float(), dim=(0, 2, 3))
        own, known = norm.state_dict(), len(folded[norm])
        own["running_mean"].copy_(mean)
        own["running_var"].copy_(variance)
        _copy_overlap(own["weight"], (variance[:known] + 1e-5).sqrt())
        _copy_overlap(own["bias"], mean[:known] + folded[norm][: len(mean)])

    hooks = [norm.register_forward_pre_hook(unfold) for norm in folded]
    network.eval()
    with torch.no_grad():
        run_batch()
    for hook in hooks:
        hook.remove()


def _copy_overlap(target: Tensor, source: Tensor) -> None:
    """New inputs start at nothing, so that the outputs that were there stay as they were."""
    shared = tuple(slice(min(lengths)) for lengths in zip(target.shape, source.shape, strict=True))
    target[shared[:1]] = 0
    target[shared] = source[shared]
