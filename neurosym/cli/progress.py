"""A progress line on standard error."""

import sys

from tqdm import tqdm


class ProgressLine:
    """Called with the count so far and the total. A log gets a line only now and then."""

    def __init__(self, label: str = "") -> None:
        pause = 0.2 if sys.stderr.isatty() else 10
        self._bar = tqdm(desc=label, unit=" problems", leave=False, delay=pause, mininterval=pause)

    def __call__(self, done: int, total: int | None) -> None:
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        self._bar.close()
