import json

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

import neurosym
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.features import featurise
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.neural.network import Network
from neurosym.parsers.text.passage import read_words
from neurosym.training.config import Recipe
from neurosym.training.export.folder import load_parser
from neurosym.training.model.pretrained import load_encoder
from neurosym.training.starting import new_parser

pytestmark = pytest.mark.slow

OWN_SETTINGS = {
    "distilbert": {"hidden_dim": 64},
    "modernbert": {"local_attention": 8, "global_attn_every_n_layers": 2},
}
KINDS = ["distilbert", "roberta", "modernbert"]


def tiny(kind, folder, problems, marked=True):
    """Random weights over a byte-level vocabulary, as RoBERTa and ModernBERT have."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet, marks = pre_tokenizers.ByteLevel.alphabet(), ["<s>", "<pad>", "</s>"]
    trainer = trainers.BpeTrainer(special_tokens=marks, initial_alphabet=alphabet)
    tokenizer.train_from_iterator([question.lower() for question, _, _ in problems], trainer)
    if marked:
        tokenizer.post_processor = processors.TemplateProcessing(
            "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
        )
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_attention_heads": 2, "num_hidden_layers": 2}
    config = AutoConfig.for_model(
        kind,
        vocab_size=tokenizer.get_vocab_size(),
        intermediate_size=64,
        max_position_embeddings=64,
        initializer_range=0.1,
        pad_token_id=1,
        **sizes | OWN_SETTINGS.get(kind, {}),
    )
    AutoModel.from_config(config).save_pretrained(folder)
    return folder


def features(text, tokenizer):
    found = featurise(read_words(text), tokenizer, get_language("en"))
    return [torch.tensor(row)[None] for row in found]


@pytest.mark.parametrize("kind", ["bert", *KINDS])
def test_before_training_the_encoder_reads_as_it_did(kind, tmp_path, problems):
    module, tokenizer = new_parser(Recipe([], encoder=tiny(kind, tmp_path, problems)))
    pieces, cues, starts = features(problems[0][0], tokenizer)
    plain = load_encoder(str(tmp_path))(pieces).last_hidden_state[:, starts[0]]
    ours = module.encoder(module.encoder.embed(pieces), cues, starts)[0]
    assert torch.allclose(ours, module.encoder.project(plain), atol=1e-4)
    assert len(tokenizer.split("figs")) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_an_encoder_goes_through_training_export_and_a_solve(kind, tmp_path, problems):
    rows = [{"question": q, "equation": e, "answer": a} for q, e, a in problems[:2]]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    recipe = {
        "encoder": tiny(kind, tmp_path / "encoder", problems),
        "sources": [{"path": tmp_path / "rows.jsonl"}],
        **{"width": 64, "augment": False, "accelerator": "cpu", "batch_size": 4},
        **{"epochs": 1, "steps_per_epoch": 250, "encoder_rate": 2e-3, "decoder_rate": 4e-3},
    }
    folder = neurosym.train(recipe, tmp_path / "model")
    solutions = neurosym.Solver(folder).solve_many(row["question"] for row in rows)
    assert [solution.answer for solution in solutions] == [5, 13]

    module, tokenizer = load_parser(ModelFolder(folder), Recipe([]))
    longer_than_its_positions = problems[0][0] * 6
    pieces, cues, starts = features(longer_than_its_positions, tokenizer)
    states = module.encoder(module.encoder.embed(pieces), cues, starts)[0][0]
    exported = Network(ModelFolder(folder)).encode(read_words(longer_than_its_positions)).states
    assert torch.cosine_similarity(states, torch.tensor(exported)).min() > 0.99


@pytest.mark.parametrize(
    ("kind", "marked", "cause"),
    [
        ("t5", True, "it has a decoder"),
        ("bert", False, "no opening and closing mark"),
        ("llama", True, "looks only backwards"),
    ],
)
def test_a_model_that_cannot_work_is_refused_at_once(kind, marked, cause, tmp_path, problems):
    with pytest.raises(neurosym.NeurosymError, match=f"cannot use .* as the encoder: .*{cause}"):
        new_parser(Recipe([], encoder=tiny(kind, tmp_path, problems, marked)))
