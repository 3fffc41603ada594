"""Writes a file so that the old one stays until the new one is whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from neurosym.errors import NeurosymError


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes become the file at `path` if the block ends without an exception."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".neurosym-{os.urandom(6).hex()}")
    try:
        if is_pipe(path):
            with open(path, "wb") as stream:
                yield stream
            return
        try:
            with draft.open("xb") as stream:
                yield stream
            move_over(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as fault:
        raise unwritable(path, fault) from fault


@contextmanager
def replacing_in(folder: Path) -> Iterator[Path]:
    """An empty folder, whose files replace those of `folder` once all are written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".neurosym-", dir=folder) as drafts:
            yield Path(drafts)
            for draft in sorted(Path(drafts).iterdir()):
                move_over(draft, folder / draft.name)
    except OSError as fault:
        raise unwritable(folder, fault) from fault


def write_whole(path: str | Path, content: str | bytes) -> None:
    """Text is written as UTF-8."""
    with replacing(path) as stream:
        stream.write(content if isinstance(content, bytes) else as_utf8(content))


def move_over(draft: Path, target: Path) -> None:
    """Puts a finished file in another's place, with its permissions. Both are on one disk."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())  # Some disks report that they are full only now.
    if target.exists():
        target.open("ab").close()  # A file that is read-only stays so.
        shutil.copymode(target, draft)
    draft.replace(target)


def is_pipe(path: str | Path) -> bool:
    return str(path) == "-" or Path(path).is_fifo() or Path(path).is_char_device()


def as_utf8(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def unwritable(path: str | Path, fault: OSError) -> NeurosymError:
    return NeurosymError(f"Cannot write {path}: {fault.strerror or fault}.")
