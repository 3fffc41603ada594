"""Times the solver against yardsticks in the same process; docs/speed.md has the method."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import onnxruntime

from neurosym.api import Solver
from neurosym.errors import NeurosymError
from neurosym.llm.settings import LlmSettings
from neurosym.parsers.neural.model_folder import SHIPPED, TOKENIZER
from neurosym.parsers.neural.network import providers
from neurosym.parsers.neural.wordpieces import load_tokenizer
from neurosym.solvers.batching import cores

BARE_REPOSITORY, BARE_FILE = "Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"
_MOST_PIECES = 512


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str


@dataclass(frozen=True)
class Ratio:
    """`top` over `bottom`, with the bounds that the project aims for."""

    name: str
    top: Figure
    bottom: Figure
    at_most: float | None = None
    at_least: float | None = None
    top_under: float | None = None

    @property
    def value(self) -> float:
        return self.top.value / self.bottom.value

    @property
    def is_met(self) -> bool:
        return (
            (self.at_most is None or self.value <= self.at_most)
            and (self.at_least is None or self.value >= self.at_least)
            and (self.top_under is None or self.top.value < self.top_under)
        )


def fetch_bare_model() -> Path:
    try:
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(BARE_REPOSITORY, BARE_FILE))
    except Exception as error:  # a missing package, or any of the hub client's faults
        raise NeurosymError(
            f"cannot fetch {BARE_FILE} of {BARE_REPOSITORY} ({type(error).__name__}): "
            "install huggingface_hub and go online, or give a copy with --bare-model"
        ) from None


class BarePass:
    """MiniLM's forward pass and nothing else: the texts are tokenised beforehand, unpadded."""

    def __init__(self, path: Path, texts: Sequence[str]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # as `solve` has
        # The shipped parser is a tuned MiniLM, so it has the same word pieces.
        tokenizer = load_tokenizer((SHIPPED / TOKENIZER).read_text("utf-8"))
        rows = [np.array([tokenizer.encode(text).ids[:_MOST_PIECES]], np.int64) for text in texts]
        self._feeds = [
            {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
            for row in rows
        ]
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=providers())
            self.times()
        except Exception as error:  # onnxruntime's faults share no narrower base class
            raise NeurosymError(
                f"cannot run {path} ({error}): give {BARE_FILE} of {BARE_REPOSITORY}"
            ) from None

    def times(self) -> list[float]:
        return _times(lambda feed: self._session.run(None, feed), self._feeds)


def time_solving(
    solver: Solver, texts: Sequence[str], bare: BarePass | None, rounds: int
) -> list[Ratio]:
    """The contenders take turns by whole passes, so that none runs on caches cooled by another."""

    def batched(texts: Sequence[str]) -> None:
        for _ in solver.solve_many(texts):
            pass

    batched(texts)  # loads the model, and any back end that these problems need
    bare_times, loops, batches = [], [], []
    for _ in range(rounds):
        bare_times += bare.times() if bare else []
        loops.append(_times(solver.solve, texts))
        batches += _times(batched, [texts])

    def rate(what: str, seconds: float) -> Figure:
        return Figure(what, len(texts) / seconds, "problems/s")

    batching = Ratio(
        "solve_many against a loop",
        rate(f"solve_many, {_threads(cores())}", median(batches)),
        rate("a loop of solve, 1 thread", median(map(sum, loops))),
        at_least=2,
    )
    if bare is None:
        return [batching]
    latency = Ratio(
        "One solve against a bare pass",
        _median_ms("median solve, 1 thread", [seconds for loop in loops for seconds in loop]),
        _median_ms("median bare int8 MiniLM-L6 pass, 1 thread", bare_times),
        at_most=6,
    )
    return [latency, batching]


def time_llm(solver: Solver, texts: Sequence[str], llm: str | Callable[..., str]) -> Ratio:
    """Few-shot chain of thought, one problem at a time, with the model already loaded."""
    from neurosym.llm.dialogues import Llm
    from neurosym.llm.methods import Method, attempt
    from neurosym.llm.prompts import Question

    settings = LlmSettings(llm, concurrency=1)
    model, method = Llm(settings), Method.named("cot")

    def ask(text: str) -> None:
        [tried] = model.run([attempt(method, Question(text), settings)])
        if tried.failed:
            raise NeurosymError(f"the language model failed, so it cannot be timed: {tried.note}")

    # Untimed: loads the model, and lets it keep its reading of the worked examples.
    ask("Tom had 12 apples and ate 3. How many are left?")
    solver.solve(texts[0])
    solving, asking = _times(solver.solve, texts), _times(ask, texts)
    place, name = settings.locate()
    if place == "local":
        name += f", {_threads(sys.modules['torch'].get_num_threads())}"
    return Ratio(
        "A language model against one solve",
        _median_ms(f"median chain of thought, {name}, n = {len(texts)}", asking),
        _median_ms("median solve of the same problems, 1 thread", solving),
        at_least=400,
    )


def _times(work: Callable[[Any], object], items: Sequence[Any]) -> list[float]:
    seconds = []
    for item in items:
        started = time.perf_counter()
        work(item)
        seconds.append(time.perf_counter() - started)
    return seconds


def _median_ms(what: str, seconds: Sequence[float]) -> Figure:
    return Figure(what, 1000 * median(seconds), "ms")


def _threads(count: int) -> str:
    return f"{count} thread{'s' * (count != 1)}"
