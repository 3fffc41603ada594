import json
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
import pytorch_lightning as pl
import torch

from neurosym import NeurosymError, Solution, Solver, Status
from neurosym.cli.main import main
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.model_folder import SHIPPED, ModelFolder
from neurosym.parsers.neural.network import Network
from neurosym.parsers.text.passage import read_words
from neurosym.training.checkpoints import SafeCheckpoints
from neurosym.training.config import make_recipe, read_config
from neurosym.training.data.module import ProblemData
from neurosym.training.export import folder as export
from neurosym.training.model import module as parser_module
from neurosym.training.model.module import ParserModule
from neurosym.training.output import CHECKPOINT
from neurosym.training.run import fit_parser, prepare
from neurosym.training.speed import time_training
from neurosym.training.starting import new_parser
from neurosym.views.explorer.corrections import solve_edit
from neurosym.views.explorer.examples import training_row

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def trained(workshop, write_recipe):
    recipe = write_recipe("fit", epochs=1, steps_per_epoch=120, dev=["problems.jsonl"])
    assert main(["train", str(recipe), "--output", str(workshop / "model")]) == 0
    return workshop / "model"


def saved(folder):
    return SafeCheckpoints().load_checkpoint(folder / CHECKPOINT)


def test_the_export_solves_what_it_was_taught(trained, problems):
    solutions = Solver(model=trained).solve_many(question for question, _, _ in problems)
    assert [solution.answer for solution in solutions] == [answer for _, _, answer in problems]


def test_other_numbers_are_read_the_same_way(trained, capsys):
    question = "Ida had 90 figs and ate 17. How many figs are left?"
    assert main(["solve", "--json", "--model", str(trained), question]) == 0
    assert json.loads(capsys.readouterr().out)["answer"] == "73"


def test_the_folder_knows_its_problems_and_has_a_card(trained, problems):
    solver = Solver(model=trained)
    assert solver.was_trained_on(problems[0][0].upper())
    assert not solver.was_trained_on("Ida had 90 figs and ate 17. How many figs are left?")
    assert "| problems.jsonl | 6 | 100.0% |" in (trained / "README.md").read_text()


def test_the_graphs_hold_no_path_of_the_training_machine(trained):
    assert all(b".py" not in graph.read_bytes() for graph in trained.glob("*.onnx"))


def test_the_export_loads_back_within_its_rounding(trained, workshop):
    recipe = make_recipe(read_config(workshop / "fit.toml"))
    loaded = export.load_parser(ModelFolder(trained), recipe)[0].state_dict()
    for name, weights in saved(trained)["state_dict"].items():
        assert (loaded[name] - weights).abs().max() <= weights.abs().max() / 120, name


def test_a_large_graph_is_split_and_still_runs(trained, workshop, tmp_path, monkeypatch):
    import shutil

    import onnx

    folder = shutil.copytree(trained, tmp_path / "model")
    monkeypatch.setattr(export, "MAX_FILE_BYTES", 30_000)
    export._save_in_parts(onnx.load(folder / "decoder.onnx"), folder / "decoder.onnx")
    assert len(list(folder.glob("decoder-*.bin"))) > 1
    assert Solver(folder).solve("Ida had 9 figs and ate 4. How many figs are left?").answer == 5


def test_the_shipped_model_loads_to_train_further(workshop, write_recipe):
    from neurosym.parsers.neural.features import featurise

    recipe = make_recipe(read_config(write_recipe("tune", start_from="shipped")))
    module, tokenizer = export.load_parser(ModelFolder(SHIPPED), recipe)
    words = read_words("Ida had 9 figs and ate 4. How many figs are left?")
    pieces, cues, starts = (
        torch.tensor(row)[None] for row in featurise(words, tokenizer, get_language("en"))
    )
    states = module.encoder(module.encoder.embed(pieces), cues, starts)[0][0]
    at_run_time = torch.tensor(Network(ModelFolder(SHIPPED)).encode(words).states)
    assert torch.cosine_similarity(states, at_run_time).min() > 0.95


def test_a_killed_run_resumes_to_the_same_weights(workshop, write_recipe, tmp_path, monkeypatch):
    recipe = make_recipe(
        read_config(write_recipe("short", epochs=2, steps_per_epoch=3, dropout=0.1))
    )

    def train(folder):
        pl.seed_everything(0)
        module, tokenizer = new_parser(recipe)
        fit_parser(module, ProblemData(recipe, workshop, module.vocabulary, tokenizer), folder)
        return module.state_dict()

    def die(module, *_):
        if module.global_step == 5:
            raise MemoryError

    unbroken = train(tmp_path / "unbroken")
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(ParserModule, "on_train_batch_start", die)
        train(tmp_path / "killed")
    assert saved(tmp_path / "killed")["global_step"] == 3
    resumed = train(tmp_path / "killed")
    assert all(torch.equal(resumed[name], weights) for name, weights in unbroken.items())


def test_two_processes_fine_tune_one_model(trained, write_recipe, tmp_path, problems):
    recipe = write_recipe("ddp", epochs=1, steps_per_epoch=4, devices=2, start_from=str(trained))
    command = [sys.executable, "-m", "neurosym", "train", recipe, "--output", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert "Starting with 2 processes" in done.stdout + done.stderr
    assert saved(tmp_path)["global_step"] == 4
    assert Solver(tmp_path).solve(problems[0][0]).answer == problems[0][2]


def test_the_explorers_corrections_and_bare_answers_are_trained_on(trained, problems, tmp_path):
    question, _, answer = problems[0]
    edit = solve_edit(Solution(Status.UNSUPPORTED, question=problems[3][0]), "ask 20/5")
    (tmp_path / "corrections.jsonl").write_text(training_row(edit))
    (tmp_path / "answers.csv").write_text(f"question,answer\n{question},{answer}\n")
    (tmp_path / "recipe.toml").write_text(
        f"start_from = {json.dumps(str(trained))}\nepochs = 1\nsteps_per_epoch = 3\n"
        'sources = [{path = "corrections.jsonl"}, {path = "answers.csv"}]'
    )
    assert main(["train", str(tmp_path / "recipe.toml"), "--output", str(tmp_path / "out")]) == 0
    card = (tmp_path / "out" / "README.md").read_text()
    assert "| corrections.jsonl | 1 of 1 problems |" in card
    assert "| answers.csv | 1 of 1 problems, 1 of them from their answers alone |" in card
    assert saved(tmp_path / "out")["global_step"] == 3
    assert Solver(tmp_path / "out").solve(problems[3][0]).answer == 4


def test_a_time_budget_ends_the_run_and_is_not_spent_twice(write_recipe, tmp_path, monkeypatch):
    """Each step takes six seconds on a made-up clock."""
    clock, rates = SimpleNamespace(now=0), []

    def tick(module, *_):
        clock.now += 6
        rates.append(module.trainer.optimizers[0].param_groups[0]["lr"])

    monkeypatch.setattr(parser_module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(ParserModule, "on_train_batch_start", tick)
    recipe = write_recipe("timed", minutes=1, epochs=1, steps_per_epoch=4, optimiser="adamw")
    for _ in range(2):
        fit_parser(*prepare(recipe), tmp_path)
        assert saved(tmp_path)["global_step"] == len(rates) == 10
    assert rates[1:] == pytest.approx([2e-3 * min(1, left / 6) for left in range(9, 0, -1)])
    assert not any("basis" in s for s in saved(tmp_path)["optimizer_states"][0]["state"].values())


def test_a_trainer_of_the_users_gets_fresh_epochs_and_its_own_schedule(write_recipe):
    class Watch(pl.Callback):
        seen = []

        def on_train_batch_start(self, trainer, module, batch, index):
            rate = trainer.optimizers[0].param_groups[0]["lr"]
            self.seen.append(([example.words for example in batch], rate))

    recipe = write_recipe("own", epochs=99, steps_per_epoch=1, decay=1, dev=["problems.jsonl"])
    options = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
    trainer = pl.Trainer(max_epochs=2, accelerator="cpu", callbacks=[Watch()], **options)
    trainer.fit(*prepare(recipe))
    (first, peak), (second, half) = Watch.seen
    assert first != second
    assert (peak, half) == (2e-3, 1e-3)
    assert "problems.jsonl:right" in trainer.callback_metrics


def test_the_cards_recipe_is_the_one_that_was_run(trained, workshop):
    printed = (trained / "README.md").read_text().split("```toml")[1].strip("`\n")
    assert make_recipe(tomllib.loads(printed)) == make_recipe(read_config(workshop / "fit.toml"))


def test_the_benchmark_times_training(write_recipe):
    recipe = {**read_config(write_recipe("speed")), "sources": [{"kind": "world"}]}
    ratio = time_training(recipe, steps=2)
    assert (ratio.at_least, ratio.top.unit) == (0.7, "examples/s")
    assert ratio.top.value > 0 < ratio.bottom.value


def test_training_keeps_off_a_folder_of_the_users(write_recipe, tmp_path, capsys):
    (tmp_path / "README.md").write_text("mine")
    assert main(["train", str(write_recipe("any")), "--output", str(tmp_path)]) == 1
    assert "would overwrite" in capsys.readouterr().err
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"epoch": 3}, "'epoch' is not a setting"),
        ({"epochs": "3"}, "'epochs'.*valid integer"),
        ({"epochs": 0}, "'epochs'.*greater than or equal to 1"),
        ({"dev_every": 0}, "'dev_every'.*greater than or equal to 1"),
        ({"threshold": 2}, "'threshold'.*less than or equal to 1"),
        ({"dev": [3]}, "'dev'.*valid string"),
    ],
)
def test_a_bad_setting_is_named(write_recipe, settings, cause):
    with pytest.raises(NeurosymError, match=cause):
        make_recipe(read_config(write_recipe("bad", **settings)))
