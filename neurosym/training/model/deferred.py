"""Tensors that every step of a recurrence reads, with one gradient sum for all the steps.

Autograd would make and add a full-size gradient at each step, which costs more than the steps do.
Here a step only notes its share. An empty `token` tensor runs from the owner to each step, so that
autograd comes to the owner after them all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

_FEW_ROWS, _MANY_ROWS = 8, 128


class _WithGradient(torch.autograd.Function):
    """Gives `value`, as a function of `token` and `source` whose gradient `backward` works out."""

    @staticmethod
    def forward(
        ctx: Any, value: list[Tensor], backward: Callable[..., Any], token: Any, source: Any
    ) -> Tensor:
        ctx.set_materialize_grads(False)
        ctx.rule = backward
        return value[0]

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Any, ...]:
        rule, ctx.rule = ctx.rule, None
        return None, None, None, rule(gradients[0])


def _link(value: Tensor, backward: Callable[..., Any], token: Any, source: Any) -> Tensor:
    return _WithGradient.apply([value], backward, token, source)


class Factor:
    """The right side of many products: one matrix, or one for each problem still going."""

    def __init__(self, matrix: Tensor, dtype: torch.dtype = torch.float32) -> None:
        self.matrix = fixed = matrix.detach().to(dtype)
        self.shares: list[tuple[Tensor, Tensor]] = []
        shares = self.shares

        def total(_: object) -> Tensor:
            if fixed.ndim == 2:
                left, right = (_rounded(torch.cat(side)) for side in zip(*shares, strict=True))
                return (right.T @ left).float().T
            left, right = (
                nn.utils.rnn.pad_sequence([share[..., 0, :] for share in side]).movedim(1, -2)
                for side in zip(*shares, strict=True)
            )
            return left.mT @ right

        self.token = _link(fixed.new_empty(0), total, None, matrix)

    def __call__(self, rows: Tensor) -> Tensor:
        shared = self.matrix.ndim == 2
        matrix, shares = self.matrix if shared else self.matrix[: len(rows)], self.shares
        left = rows.detach().to(matrix.dtype)

        def note(gradient: Tensor) -> Tensor:
            right = gradient.to(matrix.dtype)
            shares.append((left.flatten(0, -2), right.flatten(0, -2)) if shared else (left, right))
            return _times(right, matrix.mT)

        return _link(_times(left, matrix), note, self.token, rows)


def _times(rows: Tensor, matrix: Tensor) -> Tensor:
    if matrix.ndim > 2:
        return rows @ matrix
    flat = rows.flatten(0, -2)
    return (_rounded(flat) @ matrix)[: len(flat)].float().unflatten(0, rows.shape[:-1])


def _rounded(rows: Tensor) -> Tensor:
    """On a CPU each new shape of bf16 product is compiled afresh, and only 1,024 are kept."""
    extra = -len(rows) % (_MANY_ROWS if len(rows) > _MANY_ROWS else _FEW_ROWS)
    return nn.functional.pad(rows, (0, 0, 0, extra)) if extra else rows


class Table:
    """Rows that steps write once and then look up."""

    def __init__(self, rows: Tensor) -> None:
        self.rows = rows.detach().clone()
        self.gradient = gradient = torch.zeros_like(self.rows)
        self.token = _link(rows.new_empty(0), lambda _: gradient, None, rows)

    def read(self, places: Tensor) -> Tensor:
        total = self.gradient

        def note(gradient: Tensor | None) -> None:
            if gradient is not None:
                total.index_add_(0, places, gradient)

        return _link(self.rows[places], note, self.token, None)

    def write(self, places: Tensor, rows: Tensor) -> None:
        self.rows[places] = rows.detach()
        total = self.gradient
        self.token = _link(rows.new_empty(0), lambda _: total[places], self.token, rows)


class StepLinear(nn.Linear):
    """A linear layer whose weight is a `Factor` inside `deferring`."""

    factor: Factor | None = None

    def forward(self, input: Tensor) -> Tensor:
        return self.factor(input) + self.bias if self.factor else super().forward(input)


@contextmanager
def deferring(module: nn.Module, dtype: torch.dtype) -> Iterator[None]:
    layers = [layer for layer in module.modules() if isinstance(layer, StepLinear)]
    for layer in layers:
        layer.factor = Factor(layer.weight.T, dtype)
    try:
        yield
    finally:
        for layer in layers:
            layer.factor = None
