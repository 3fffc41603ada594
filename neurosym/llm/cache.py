"""Replies kept on disk, so that asking again is free."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from neurosym.errors import NeurosymError
from neurosym.llm.chat import Reply, Request

FORMAT_VERSION = 1
_APPLICATION_ID = 0x6E73796D


def request_key(identity: str, request: Request) -> str:
    parts = [identity, request.messages, request.max_tokens, request.temperature, request.stop]
    parts += [request.seed if request.temperature else None, request.grammar is not None]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class ReplyCache:
    """One SQLite file, which threads and processes may share. Prompts are kept only as hashes."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).expanduser()
        self._is_ready = False

    def get(self, key: str) -> Reply | None:
        with self._opened() as store:
            row = store.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchone()
            return row and Reply(**json.loads(row[0]))

    def put(self, key: str, reply: Reply) -> None:
        with self._opened() as store:
            store.execute("REPLACE INTO replies VALUES (?, ?)", (key, json.dumps(asdict(reply))))

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=60)) as store, store:
                if not self._is_ready:
                    _prepare(store)
                    self._is_ready = True
                yield store
        except (OSError, sqlite3.Error, ValueError) as error:
            raise NeurosymError(
                f"Cannot use {self._path} as a cache of replies: {error}. Name another file."
            ) from None


def _prepare(store: sqlite3.Connection) -> None:
    store.execute("BEGIN IMMEDIATE")
    if not store.execute("SELECT 1 FROM sqlite_master").fetchone():
        store.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        store.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        store.execute("CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL)")
    if store.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise ValueError("it is some other database")
    if (version := store.execute("PRAGMA user_version").fetchone()[0]) != FORMAT_VERSION:
        raise ValueError(f"its format is {version}, and this release reads {FORMAT_VERSION}")
