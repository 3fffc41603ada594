"""What the benchmark reports and refuses. No test here depends on how long anything takes."""

import json

import pytest

from neurosym import NeurosymError, Solver
from neurosym.cli.main import main
from neurosym.evaluation.benchmark import timing as benchmark
from neurosym.evaluation.benchmark.report import format_ratio
from neurosym.evaluation.benchmark.timing import Figure, Ratio

TEXTS = ["Tom had 12 apples and ate 3. How many are left?", "What is 6 times 7?"]


@pytest.fixture
def problems(tmp_path):
    path = tmp_path / "problems.txt"
    path.write_text("\n".join(TEXTS))
    return str(path)


@pytest.fixture
def stand_in(tmp_path):
    """A graph with MiniLM's inputs, so that nothing is downloaded."""
    onnx = pytest.importorskip("onnx")
    graph = "(int64[1, n] input_ids, int64[1, n] attention_mask, int64[1, n] token_type_ids)"
    model = onnx.parser.parse_model(
        f'<ir_version: 9, opset_import: ["": 17]> g {graph} => (int64[1, n] out)'
        "{ out = Mul(input_ids, attention_mask) }"
    )
    onnx.save(model, tmp_path / "bare.onnx")
    return str(tmp_path / "bare.onnx")


@pytest.mark.slow
def test_one_run_gives_each_ratio_and_the_hardware(problems, stand_in, capsys):
    options = ["--json", "--rounds", "1", "--memory", "20", "--bare-model", stand_in]
    assert main(["benchmark", problems, *options]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["problems"], report["skipped"]) == (2, [])
    assert report["processor"] and report["cores"] >= 1
    bounds = [(ratio["at_most"], ratio["at_least"]) for ratio in report["ratios"]]
    assert bounds == [(6, None), (None, 2), (3, None), (1.2, None)]
    for ratio in report["ratios"]:
        assert ratio["ratio"] == ratio["top"]["value"] / ratio["bottom"]["value"]
    memory = report["ratios"][-1]
    assert memory["bottom"]["what"] == "peak for 2 problems"
    assert 25 < memory["top"]["value"] < 500


@pytest.mark.slow
def test_offline_the_other_measures_go_on(problems, monkeypatch, capsys):
    def offline(*names):
        raise ConnectionError

    monkeypatch.setattr(pytest.importorskip("huggingface_hub"), "hf_hub_download", offline)
    assert main(["benchmark", problems, "--rounds", "1"]) == 0
    printed = capsys.readouterr().out
    assert "give a copy with --bare-model" in printed
    assert "solve_many against a loop" in printed
    assert "against a bare pass" not in printed


def test_the_language_model_is_asked_each_problem_after_one_untimed_call():
    asked = []

    def llm(messages, **options):
        asked.append(messages[-1]["content"])
        return "The answer is 9."

    ratio = benchmark.time_llm(Solver(), TEXTS, llm)
    assert len(asked) == 3
    assert all(text in message for text, message in zip(TEXTS, asked[1:], strict=True))
    assert ratio.top.what.endswith("n = 2")


def test_a_failing_language_model_is_not_timed():
    def llm(messages, **options):
        raise RuntimeError("no such model")

    with pytest.raises(NeurosymError, match="no such model"):
        benchmark.time_llm(Solver(), TEXTS, llm)


@pytest.mark.parametrize(("many", "few", "met"), [(220, 200, 1), (250, 200, 0), (600, 600, 0)])
def test_every_bound_counts(many, few, met):
    ratio = Ratio("Memory", Figure("a", many, "MB"), Figure("b", few, "MB"), 1.2, top_under=500)
    verdict = "met" if met else "missed"
    assert f"(target at most 1.2x and under 500 MB: {verdict})" in format_ratio(ratio)


def test_bad_input_names_the_cause(problems, tmp_path, capsys):
    (tmp_path / "empty.jsonl").touch()
    assert main(["benchmark", str(tmp_path / "empty.jsonl")]) == 1
    assert main(["benchmark", problems, "--bare-model", problems]) == 1
    causes = capsys.readouterr().err
    assert "holds no problems" in causes
    assert "cannot run" in causes
