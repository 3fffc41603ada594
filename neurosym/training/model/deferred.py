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

    def __init__(self, matrix: Tensor) -> None:
        self.matrix = fixed = matrix.detach()
        self.shares: list[tuple[Tensor, Tensor]] = []
        shares = self.shares

        def total(_: object) -> Tensor:
            if fixed.ndim == 2:
                left, right = (torch.cat(side).flatten(0, -2) for side in zip(*shares, strict=True))
                return (right.T @ left).T
            left, right = (
                nn.utils.rnn.pad_sequence([share[..., 0, :] for share in side]).movedim(1, -2)
                for side in zip(*shares, strict=True)
            )
            return left.mT @ right

        self.token = _link(fixed.new_empty(0), total, None, matrix)

    def __call__(self, rows: Tensor) -> Tensor:
        matrix = self.matrix if self.matrix.ndim == 2 else self.matrix[: len(rows)]
        left, shares = rows.detach(), self.shares

        def note(gradient: Tensor) -> Tensor:
            shares.append((left, gradient))
            return gradient @ matrix.mT

        return _link(left @ matrix, note, self.token, rows)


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
def deferring(module: nn.Module) -> Iterator[None]:
    layers = [layer for layer in module.modules() if isinstance(layer, StepLinear)]
    for layer in layers:
        layer.factor = Factor(layer.weight.T)
    try:
        yield
    finally:
        for layer in layers:
            layer.factor = None
