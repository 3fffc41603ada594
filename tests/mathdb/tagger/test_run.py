import argparse
import json
from pathlib import Path

import pytest

from neurosym.cli import corpus, evaluate
from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.runtime import DiscourseTagger, is_tagger
from neurosym.mathdb.tagger.training.settings import Settings
from neurosym.mathdb.tagger.training.splits import split_sources
from neurosym.mathdb.tagger.words import Words
from neurosym.mathdb.workbook.reader import read_mathdb
from neurosym.mathdb.workbook.rows import read_annotations
from neurosym.training.config import checked, read_config

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "tests" / "mathdb" / "fixtures" / "mathdb.csv"
PROBLEMS = read_mathdb(SAMPLE)


def command(module, *words):
    parser = argparse.ArgumentParser()
    module.add_arguments(parser)
    assert module.run(parser.parse_args(map(str, words))) == 0


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    """Runs a recipe over a tiny encoder with random weights."""
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("pytorch_lightning").seed_everything(0)
    from neurosym.mathdb.tagger.training.run import train_tagger

    words = sorted({word.lower() for p in PROBLEMS for word in Words(p.question).texts})
    names = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "7", *words]
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}

    def run(settings, kind="bert"):
        folder = tmp_path_factory.mktemp("run")
        encoder = folder / "encoder"
        transformers.BertTokenizer({n: at for at, n in enumerate(names)}).save_pretrained(encoder)
        config = transformers.AutoConfig.for_model(
            kind, vocab_size=len(names), num_hidden_layers=1, **sizes
        )
        transformers.AutoModel.from_config(config).save_pretrained(encoder)
        (folder / "recipe.toml").write_text(
            f"task = 'tagger'\nfiles = ['mathdb.csv']\nencoder = '{encoder}'\n{settings}"
        )
        return folder / "model", train_tagger(
            read_config(folder / "recipe.toml"), SAMPLE.parent, folder / "model"
        )

    return run


@pytest.fixture(scope="module")
def model(train):
    return train("dev_every = 0\ntest_folds = [4]\nepochs = 20\nhead_learning_rate = 0.01")[0]


def test_a_trained_folder_parses_raw_text(model):
    assert is_tagger(model)
    parse = DiscourseTagger(model).parse(
        "Ivo keeps 61 hens. Then Ivo buys 5 more. How many hens are there now?"
    )
    assert [clause.text for clause in parse.clauses] == [
        *("Ivo keeps 61 hens.", "Then Ivo buys 5 more.", "How many hens are there now?")
    ]
    assert [relation.sense for relation in parse.relations] == [Sense.INCREASE, Sense.OTHER]
    assert parse.relations[0].connective.text == "Then"


def test_evaluate_scores_only_unseen_sources(model, capsys):
    command(evaluate, SAMPLE, "--model", model, "--json")
    report = json.loads(capsys.readouterr().out)
    assert (report["problems"], report["sources"], report["seen_in_training"]) == (2, 1, 6)
    trained = json.loads((model / "report.json").read_text())
    assert report["gold_windows"]["confusion"] == trained["pooled"]["gold_windows"]["confusion"]
    command(evaluate, SAMPLE, "--model", model, "--instances", 1)
    assert capsys.readouterr().out.startswith("2 relations in 1 problems")


def test_label_writes_rows_with_confidences(model, tmp_path, capsys):
    (tmp_path / "new.txt").write_text(f"{PROBLEMS[2].question}\nHello\n")
    command(corpus, "label", tmp_path / "new.txt", "--model", model, "--output", tmp_path / "o.csv")
    first, second = read_annotations(tmp_path / "o.csv")
    assert (first.arg2, first.connective) == ("but Ivo loses 4 of them.", "but")
    assert (first.sense, second.position) == (Sense.DECREASE, 2)
    assert 1 / 9 < first.confidence < 1
    assert "row 2: not labelled" in capsys.readouterr().err


def test_an_interrupted_recipe_goes_on_after_its_last_finished_run(train, monkeypatch, caplog):
    from neurosym.mathdb.tagger.training import run

    whole, report = train("dev_every = 0\ntest_folds = [1, 2]\nepochs = 1")
    recipe, folder, fit = whole.parent / "recipe.toml", whole.parent / "again", run.fit_network

    def fit_only_once(*arguments):
        if is_tagger(folder):
            raise KeyboardInterrupt
        return fit(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "fit_network", fit_only_once)
        run.train_tagger(read_config(recipe), SAMPLE.parent, folder)
    changed = recipe.with_name("changed.toml")
    changed.write_text(recipe.read_text() + "\nbatch_size = 2")
    with pytest.raises(NeurosymError, match="another recipe"):
        run.train_tagger(read_config(changed), SAMPLE.parent, folder)

    caplog.clear()
    caplog.set_level("INFO", "neurosym")
    assert run.train_tagger(read_config(recipe), SAMPLE.parent, folder) == report
    said = caplog.text
    assert "Fold 2" in said and "Fold 1" not in said
    assert DiscourseTagger(folder).trained_on == DiscourseTagger(whole).trained_on
    with pytest.raises(NeurosymError, match="already holds a model"):
        run.train_tagger(read_config(recipe), SAMPLE.parent, folder)


def test_a_grid_over_seeds_is_scored_on_dev(train):
    _, report = train("test_folds = []\nepochs = 4\nlearning_rates = [1e-4, 1e-3]\nseeds = [1, 2]")
    assert report["scored_on"] == "dev"
    assert [(run["seed"], run["problems"]) for run in report["runs"]] == [(1, 2), (2, 2)]
    assert report["pooled"]["gold_windows"]["relations"] == 8


@pytest.mark.parametrize("train_on_dev", [False, True])
def test_dev_sources_are_never_tested_and_test_sources_never_trained_on(train_on_dev):
    settings = Settings(folds=3, train_on_dev=train_on_dev)
    for fold in (1, 2, 3):
        split = split_sources(PROBLEMS, settings, fold)
        assert {problem.source for problem in split.test} == {str(100 + fold)}
        assert {problem.source for problem in split.dev} == (set() if train_on_dev else {"100"})
        assert len(split.train) + len(split.dev) + len(split.test) == len(PROBLEMS)


def test_the_recipe_tests_every_fold():
    settings = checked(Settings, read_config(ROOT / "recipes" / "mathdb-tagger.toml"))
    assert settings.test_folds == tuple(range(1, settings.folds + 1))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("epoch = 3", "not a setting"),
        ("epochs = '3'", "'epochs'.*valid integer"),
        ("seeds = []", "cannot be"),
        ("test_folds = [9]", "numbered from 1"),
        ("learning_rates = [1e-5, 2e-5]\ntrain_on_dev = true", "needs a dev set"),
    ],
)
def test_bad_settings(tmp_path, line, message):
    (tmp_path / "recipe.toml").write_text(line)
    with pytest.raises(NeurosymError, match=message):
        checked(Settings, read_config(tmp_path / "recipe.toml"))


@pytest.mark.parametrize("kind", ["distilbert", "roberta"])
def test_other_kinds_of_encoder(train, kind):
    folder, _ = train("test_folds = []\ndev_every = 0\nepochs = 1", kind)
    parse = DiscourseTagger(folder).parse("Ivo keeps 9 hens. " * 150)
    assert parse.clauses[0].start == 0
    assert parse.clauses[-1].end > 2600
