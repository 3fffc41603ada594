"""Loads a Hugging Face encoder and its tokenizer, for a parser or a tagger."""

from __future__ import annotations

import json
from typing import Any

from transformers import AutoConfig, AutoModel, AutoTokenizer

from neurosym.errors import NeurosymError
from neurosym.parsers.neural.wordpieces import WordPieces


def load_encoder(name: str, layers: int = 0, dropout: bool = False) -> Any:
    """With `layers`, drops the top ones, which a sentence encoder has spent on pooling."""
    try:
        config = AutoConfig.from_pretrained(name)
        if config.is_encoder_decoder or getattr(config, "is_decoder", False):
            raise ValueError("it has a decoder")
        if layers > config.num_hidden_layers:
            raise ValueError(f"the setting 'layers' is above its {config.num_hidden_layers}")
        config.num_hidden_layers = layers or config.num_hidden_layers
        for key, value in config.to_dict().items():
            if "dropout" in key and isinstance(value, float) and not dropout:
                setattr(config, key, 0.0)
            elif key == "layer_types" and value:
                config.layer_types = value[: config.num_hidden_layers]
        encoder = AutoModel.from_pretrained(
            name, config=config, use_safetensors=True, attn_implementation="eager", dtype="float32"
        )
        return without_pooler(encoder)
    except (OSError, TypeError, ValueError, AttributeError) as error:
        raise unusable(name, error) from None


def without_pooler(encoder: Any) -> Any:
    encoder.pooler = None
    return encoder.train()


def load_pieces(name: str) -> WordPieces:
    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(name)
        definition = json.loads(tokenizer.backend_tokenizer.to_str())
        # Words are split one at a time, and a byte-level vocabulary knows them by their space.
        if (definition["pre_tokenizer"] or {}).get("type") == "ByteLevel":
            definition["pre_tokenizer"]["add_prefix_space"] = True
        if len(tokenizer("")["input_ids"]) != 2:
            raise ValueError("its tokenizer puts no opening and closing mark around a text")
        return WordPieces(json.dumps(definition, ensure_ascii=False, separators=(",", ":")))
    except (OSError, ValueError, AttributeError) as error:
        raise unusable(name, error) from None


def unusable(name: str, error: Exception) -> NeurosymError:
    cause = str(error).strip().partition("\n")[0]
    return NeurosymError(f"cannot use {name} as the encoder: {cause}")
