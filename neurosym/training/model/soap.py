"""One-sided SOAP (Vyas et al., 2024): Adam in the eigenbasis of each matrix's shorter side."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

_BETAS = (0.9, 0.98)
_SAMPLE_EVERY = 4
_REFRESH_EVERY = 40
_SMALLEST_SIDE = 32


class Soap(torch.optim.Optimizer):
    """Groups with `rotate=False`, and all vectors, get plain AdamW."""

    def __init__(self, groups: Iterable[dict[str, Any]], bf16: bool = False) -> None:
        self.bf16 = bf16
        super().__init__(groups, {"lr": 1e-3, "weight_decay": 0.01, "rotate": True})

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = closure() if closure else None
        with torch.no_grad():
            for group in self.param_groups:
                for parameter in group["params"]:
                    if parameter.grad is not None:
                        self._update(parameter, parameter.grad, group)
        return loss

    def _update(self, weights: Tensor, gradient: Tensor, group: dict[str, Any]) -> None:
        state = self.state[weights]
        rotate = group["rotate"] and weights.ndim == 2 and min(weights.shape) >= _SMALLEST_SIDE
        if not state:
            state.update(step=0, mean=torch.zeros_like(weights), square=torch.zeros_like(weights))
        if rotate:
            self._track_basis(state, gradient)
            basis = state["basis"].bfloat16() if self.bf16 else state["basis"]
            gradient = _turn(gradient, basis)
        state["step"] += 1
        state["mean"].lerp_(gradient, 1 - _BETAS[0])
        state["square"].mul_(_BETAS[1]).addcmul_(gradient, gradient, value=1 - _BETAS[1])
        first, second = (1 - beta ** state["step"] for beta in _BETAS)
        direction = (state["square"] + 1e-18).rsqrt_().mul_(state["mean"])
        if rotate:
            direction = _turn(direction, basis.T)
        if group["weight_decay"]:
            weights.mul_(1 - group["lr"] * group["weight_decay"])
        weights.add_(direction, alpha=-group["lr"] * second**0.5 / first)

    def _track_basis(self, state: dict[str, Any], gradient: Tensor) -> None:
        step = state["step"]
        if step % _SAMPLE_EVERY:
            return
        wide = gradient if gradient.shape[0] < gradient.shape[1] else gradient.T
        wide = wide.bfloat16() if self.bf16 else wide
        gram = (wide @ wide.T).float()
        state["gram"] = state["gram"].lerp_(gram, 0.05) if step else gram
        if step % _REFRESH_EVERY == 0:
            scale = state["gram"].diagonal().mean() + 1e-30
            jitter = 1e-6 * torch.eye(len(gram), device=gram.device)
            basis = _eigenvectors(state["gram"] / scale + jitter)
            if step:
                change = state["basis"].T @ basis
                state["mean"] = _turn(state["mean"], change)
                state["square"] = _turn(state["square"], change.square())
            state["basis"] = basis


def _eigenvectors(matrix: Tensor) -> Tensor:
    """Apple's MPS has no kernel for them."""
    movable = matrix.cpu() if matrix.device.type == "mps" else matrix
    return torch.linalg.eigh(movable).eigenvectors.contiguous().to(matrix.device)


def _turn(matrix: Tensor, basis: Tensor) -> Tensor:
    matrix = matrix.to(basis.dtype)
    return (basis.T @ matrix if matrix.shape[0] < matrix.shape[1] else matrix @ basis).float()
