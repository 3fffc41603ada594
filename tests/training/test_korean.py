import json
import random

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from neurosym import NeurosymError, Solver
from neurosym.cli.main import main
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.text.passage import read_words
from neurosym.training.config import Recipe, make_recipe
from neurosym.training.data.augment import Augmenter
from neurosym.training.data.examples import WorkedProblem
from neurosym.training.export.folder import load_parser
from neurosym.training.starting import new_parser, take_decoder

ROWS = [
    {"question": "귤 9개 중 4개를 먹었다. 남은 귤은 몇 개인가?", "equation": "9 - 4", "answer": 5},
    {"question": "귤 9개에 4개를 더 샀다. 귤은 모두 몇 개인가?", "equation": "9 + 4", "answer": 13},
]
RECIPE = """
language = "ko"
encoder = {encoder}
layers = 1
prune_vocabulary = true
width = 64
augment = false
accelerator = "cpu"
epochs = 1
steps_per_epoch = 50
batch_size = 4
encoder_rate = 2e-3
decoder_rate = 4e-3

[[sources]]
path = "rows.jsonl"
"""


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A tiny untrained encoder whose vocabulary has Hangul among other scripts."""
    folder = tmp_path_factory.mktemp("multilingual")
    syllables = sorted(set("".join(row["question"] for row in ROWS)) - {" "})
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁яблоко", "▁", "▁apples", "桃", "▁개", "8"]
    vocab = [(piece, -5.0) for piece in [*pieces, *syllables, "-"]]
    tokenizer = Tokenizer(models.Unigram(vocab, 3))
    tokenizer.add_special_tokens(pieces[:4])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(vocab), num_hidden_layers=2, initializer_range=0.1, **sizes)
    BertModel(config).save_pretrained(folder)
    return folder


def test_pruning_keeps_the_script_and_its_embeddings(encoder):
    whole, all_pieces = new_parser(Recipe([], encoder=str(encoder)))
    cut, pieces = new_parser(
        Recipe([], encoder=str(encoder), language="ko", layers=1, prune_vocabulary=True)
    )
    kept = {piece for piece, _ in json.loads(pieces.definition)["model"]["vocab"]}
    assert kept.isdisjoint({"▁яблоко", "▁apples", "桃"})
    assert len(cut.encoder.bert.encoder.layer) == 1
    before = whole.encoder.embed(torch.tensor(all_pieces.split("개를")))
    assert torch.equal(cut.encoder.embed(torch.tensor(pieces.split("개를"))), before)
    assert (len(all_pieces.split("귤")), len(pieces.split("귤"))) == (2, 1)


def test_a_trained_folder_reads_korean_and_only_that(encoder, tmp_path):
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(RECIPE.format(encoder=json.dumps(str(encoder))))
    assert main(["train", str(recipe), "--output", str(tmp_path / "model")]) == 0
    solver = Solver(tmp_path / "model")
    assert [solver.solve(row["question"]).answer for row in ROWS] == [5, 13]
    english = solver.solve("Ida had 9 figs and ate 4. How many are left?")
    assert (english.status, "reads Korean" in english.reason) == ("unsupported", True)
    with pytest.raises(NeurosymError, match="reads Korean, not English"):
        Solver(tmp_path / "model", lang="en")


def test_a_decoder_carries_over_from_another_language(encoder):
    module, _ = new_parser(Recipe([], encoder=str(encoder), language="ko"))
    take_decoder(module, ModelFolder())
    english, _ = load_parser(ModelFolder(), Recipe([]))
    new, old = module.vocabulary, english.vocabulary
    rows = [new.index[a] for a in old.actions] + [new.constant_index[c] for c in old.constants]
    assert torch.equal(module.decoder.fixed[rows], english.decoder.fixed)
    narrow, _ = new_parser(Recipe([], encoder=str(encoder), width=64))
    with pytest.raises(NeurosymError, match="another width"):
        take_decoder(narrow, ModelFolder())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"language": "fr"}, "use en or ko"), ({"language": "ko"}, "'world' is English")],
)
def test_a_recipe_needs_a_language_that_its_sources_have(settings, cause):
    with pytest.raises(NeurosymError, match=cause):
        make_recipe({**settings, "sources": [{"kind": "world"}]})


def test_a_swapped_name_changes_everywhere_and_keeps_its_particles():
    augmenter = Augmenter(get_language("ko"))
    worked = WorkedProblem(read_words("민석이는 왔고 민석이보다 늦게"), [])
    varied = [augmenter.vary(worked, random.Random(seed)).words for seed in range(20)]
    assert len({words[0].form for words in varied}) > 5
    assert all(words[0].form[:-1] + "보다" == words[2].form for words in varied)
