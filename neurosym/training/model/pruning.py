"""Cuts a pretrained encoder down to what one language's parser needs."""

from __future__ import annotations

import json
from typing import Any

import torch
from torch import Tensor, nn

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language

_WORD_START = "▁"
_LONGEST_UNIT = 2
_TIE_BREAK = 1e-3


def prune_vocabulary(bert: Any, definition: str, language: Language) -> str:
    """Keeps the pieces of the language's script, and gives the tokenizer that has only those.

    The choice does not depend on the training data, so unseen words split as they always did.
    """
    tokenizer = json.loads(definition)
    model = tokenizer["model"]
    if model["type"] != "Unigram":
        raise NeurosymError("'prune_vocabulary' needs an encoder with a SentencePiece vocabulary")
    special = {token["id"] for token in tokenizer["added_tokens"]}
    # The opening and closing marks come first, and keep their numbers.
    leading = next(i for i in range(len(special) + 1) if i not in special)
    kept = [
        i for i, (piece, _) in enumerate(model["vocab"]) if i < leading or _is_kept(piece, language)
    ]
    table = bert.get_input_embeddings().weight.detach()[kept]
    model["vocab"], table = _with_word_starts([model["vocab"][i] for i in kept], table, leading)
    tokenizer["added_tokens"] = [t for t in tokenizer["added_tokens"] if t["id"] < leading]
    tokenizer["normalizer"] = None  # Words are folded before they reach it.
    bert.set_input_embeddings(nn.Embedding.from_pretrained(table))
    bert.config.vocab_size = len(table)
    return json.dumps(tokenizer, ensure_ascii=False)


def _with_word_starts(vocab: list[Any], table: Tensor, leading: int) -> tuple[list[Any], Tensor]:
    """Gives every piece a form that starts a word.

    A word's state is that of its first piece, which would often be the bare mark of a space.
    """
    rows = {piece: i for i, (piece, _) in enumerate(vocab)}
    inner = [piece for piece, _ in vocab[leading:] if not piece.startswith(_WORD_START)]
    paired = [piece for piece in inner if _WORD_START + piece in rows]
    lacking = [rows[piece] for piece in inner if _WORD_START + piece not in rows]
    shift = table[[rows[_WORD_START + p] for p in paired]] - table[[rows[p] for p in paired]]
    cost = vocab[rows[_WORD_START]][1] + _TIE_BREAK
    added = [[_WORD_START + vocab[i][0], vocab[i][1] + cost] for i in lacking]
    return vocab + added, torch.cat([table, table[lacking] + shift.mean(0)])


def _is_kept(piece: str, language: Language) -> bool:
    letters = piece.removeprefix(_WORD_START)
    if not language.letter.sub("", letters):
        return True
    if letters.isalpha():
        return letters.isascii() and letters.islower() and len(letters) <= _LONGEST_UNIT
    return len(letters) == 1 and letters < "\u2600"  # digits and signs, short of the pictures
