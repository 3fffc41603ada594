"""The parser that a run starts from: a new one on a pretrained encoder, or a stored one."""

from __future__ import annotations

from pathlib import Path

import torch

from neurosym.errors import NeurosymError
from neurosym.lang.registry import CODES, get_language
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.training.config import Recipe
from neurosym.training.export.folder import load_parser
from neurosym.training.export.onnx_graphs import encoder_graph
from neurosym.training.model.decoder import FrameDecoder
from neurosym.training.model.module import ParserModule
from neurosym.training.model.pretrained import load_encoder, load_pieces, unusable
from neurosym.training.model.pruning import prune_vocabulary

_TESTED = ("bert", "distilbert", "roberta", "modernbert")


def starting_parser(recipe: Recipe, data: Path) -> tuple[ParserModule, WordPieces, frozenset[str]]:
    """Last come the fingerprints of the problems that it has already been trained on."""
    inherited: frozenset[str] = frozenset()
    if start := starting_folder(recipe, data):
        module, tokenizer = load_parser(start, recipe)
        grow(module)
        inherited = start.fingerprints
    else:
        module, tokenizer = new_parser(recipe)
    if recipe.decoder_from:
        take_decoder(module, _folder(recipe.decoder_from, data, recipe.decoder_from in CODES))
    return module, tokenizer, inherited


def starting_folder(recipe: Recipe, data: Path) -> ModelFolder | None:
    if not recipe.start_from:
        return None
    shipped = recipe.start_from == "shipped"
    start = _folder(recipe.language if shipped else recipe.start_from, data, shipped)
    if start.language.code != recipe.language:
        raise NeurosymError(
            f'{start.path} reads {start.language.name}: set language = "{start.language.code}"'
        )
    return start


def _folder(name: str, data: Path, shipped: bool) -> ModelFolder:
    return ModelFolder.shipped(get_language(name)) if shipped else ModelFolder(data / name)


def new_parser(recipe: Recipe) -> tuple[ParserModule, WordPieces]:
    """An encoder that could not be run or exported is refused now, and not after training."""
    bert, tokenizer = load_encoder(recipe.encoder, recipe.layers), load_pieces(recipe.encoder)
    if recipe.prune_vocabulary:
        language = get_language(recipe.language)
        tokenizer = WordPieces(prune_vocabulary(bert, tokenizer.definition, language))
    try:
        module = ParserModule(bert, Vocabulary(), recipe)
        pieces = torch.zeros(1, 3, dtype=torch.long)
        module.encoder(module.encoder.embed(pieces), pieces.new_zeros(1, 3, 4), pieces)
        if bert.config.model_type not in _TESTED:
            encoder_graph(module)
    except Exception as error:  # architectures and the exporter share no narrower base class
        raise unusable(recipe.encoder, error) from None
    return module.train(), tokenizer


def grow(module: ParserModule) -> None:
    """Gives an older parser the actions and constants that it lacks."""
    module.vocabulary, old = module.vocabulary.joined(Vocabulary()), module.decoder
    module.decoder = FrameDecoder(module.vocabulary, old.width)
    module.decoder.learn_from(old)


def take_decoder(module: ParserModule, folder: ModelFolder) -> None:
    """Programs are the same in every language, so a trained decoder is a head start."""
    donor, _ = load_parser(folder, module.recipe)
    joined = module.vocabulary.joined(donor.vocabulary)
    if (donor.recipe.width, joined.first_word) != (module.recipe.width, module.decoder.sizes[1]):
        raise NeurosymError(f"the decoder in {folder.path} has another width or other operators")
    module.decoder.learn_from(donor.decoder)
    for head in ("tags", "relevance"):
        getattr(module.encoder, head).load_state_dict(getattr(donor.encoder, head).state_dict())
