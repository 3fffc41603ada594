"""An output file that an interrupted run can take up again."""

import json
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from neurosym.files.atomic import write_whole

FORMAT_VERSION = 1
_BLOCK = 1 << 20


def checkpoint_path(output: Path) -> Path:
    return output.with_name(output.name + ".resume")


class ResumableFile:
    """Notes beside the file how much of it is whole rows, and of which `job`.

    Opening keeps that much if the job is the same and the bytes are unchanged, and else nothing.
    """

    def __init__(self, path: Path, job: str) -> None:
        self._note, self._job = checkpoint_path(path), job
        self.statuses: Counter[str] = Counter()
        self.size = self._checksum = 0
        path.touch()
        self._stream = path.open("r+b")
        if saved := self._saved():
            self.statuses.update(saved["statuses"])
            self.size, self._checksum = saved["bytes"], saved["crc32"]
        self._stream.seek(self.size)
        self._stream.truncate()

    def write(self, data: bytes) -> None:
        self._stream.write(data)
        self.size += len(data)
        self._checksum = zlib.crc32(data, self._checksum)

    def save(self) -> None:
        """Record that what is written so far holds exactly the rows counted in `statuses`."""
        self._stream.flush()
        note = {
            "version": FORMAT_VERSION,
            "job": self._job,
            "bytes": self.size,
            "crc32": self._checksum,
            "statuses": self.statuses,
        }
        write_whole(self._note, json.dumps(note))

    def close(self) -> None:
        self._stream.close()

    def forget(self) -> None:
        self._note.unlink(missing_ok=True)

    def _saved(self) -> dict[str, Any] | None:
        try:
            note = json.loads(self._note.read_bytes())
            usable = (note["version"], note["job"]) == (FORMAT_VERSION, self._job)
            counted = all(isinstance(count, int) for count in note["statuses"].values())
            intact = usable and counted and self._checksum_of(note["bytes"]) == note["crc32"]
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None
        return note if intact else None

    def _checksum_of(self, size: int) -> int:
        checksum = 0
        for start in range(0, size, _BLOCK):
            checksum = zlib.crc32(self._stream.read(min(_BLOCK, size - start)), checksum)
        return checksum
