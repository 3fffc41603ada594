import json
import re
from fractions import Fraction

import pytest

from neurosym.cli import compare
from neurosym.cli.main import main
from neurosym.datasets.reader import read_problems
from neurosym.errors import LlmError
from neurosym.llm.chat import Reply
from neurosym.llm.endpoint import Endpoint
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution, Status
from neurosym.training.alignment.derivations import derive

MARKUP = "<script>alert(1)</script>"


def number_in(text):
    return int(re.search(r"has (\d+)", text)[1])


class Parser:
    """Sure and right on 1 to 4, unsure and wrong on 5 to 10, and trained on 11."""

    def solve_many(self, texts):
        for text in texts:
            if (n := number_in(text)) <= 4:
                yield Solution(Status.SOLVED, Fraction(n + 20), text)
            else:
                yield Solution(Status.UNCERTAIN, Fraction(0), text)

    def was_trained_on(self, question):
        return number_in(question) == 11


class Model:
    """Right on all but 1. `faults` are raised in place of a reply."""

    def __init__(self):
        self.asked, self.faults = [], {}

    def __call__(self, request):
        self.asked.append(request.messages[-1]["content"])
        if (n := number_in(self.asked[-1])) in self.faults:
            raise self.faults[n]
        more = 20 if n > 1 else 50
        text = f"x = {n} + {more}\nask x" if request.grammar else f"{MARKUP} Answer: {n + more}"
        return Reply(text, "stop", 100, 10)


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    rows = [
        {
            "question": f"Ana has {n} figs. She gets 20 more. How many figs does she have?",
            "answer": n + 20,
            "category": MARKUP if n % 2 else "even",
            "reply": f"\\boxed{{{n + 20 * (n != 10)}}}",
        }
        for n in range(1, 12)
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1/v1")
    monkeypatch.setattr(Endpoint, "ask", fake := Model())
    monkeypatch.setattr(compare, "make_solver", lambda args, **more: Parser())
    return fake


def run(options):
    return main(["compare", "rows.jsonl", *options.split()])


def figures(capsys, options, status=0):
    assert run(f"--json {options}") == status
    [file] = json.loads(capsys.readouterr().out)["files"]
    return file, {method["method"]: method for method in file["methods"]}


def test_parser_model_and_fallback(capsys, model):
    file, methods = figures(capsys, "--llm m")
    assert (file["n"], file["left_out"]) == (10, {"the parser was trained on them": 1})
    assert {name: (m["correct"], m["calls"], m["calls_saved"]) for name, m in methods.items()} == {
        "parser": (4, 0, None),
        "cot": (9, 10, None),
        "fallback": (10, 6, 0.4),
    }
    assert len(model.asked) == 10
    assert (methods["fallback"]["prompt_tokens"], methods["fallback"]["reply_tokens"]) == (600, 60)
    assert methods["cot"]["interval"] == pytest.approx([0.5958, 0.9821], abs=1e-4)
    assert methods["cot"]["categories"][MARKUP]["accuracy"] == 0.8
    against_cot, against_fallback, _ = file["pairs"]
    assert [against_cot[key] for key in ("only_first", "only_second", "p")] == [1, 6, 0.125]
    assert (against_cot["agreement"], against_cot["right_when_agreeing"]) == (0.3, 1)
    assert (against_fallback["p"], against_fallback["p_holm"]) == (1 / 32, 3 / 32)
    assert [problem["gold"] for problem in file["disagreements"]] == [
        "21",
        "25",
        "26",
        "27",
        "28",
        "29",
        "30",
    ]


def test_a_fallback_alone_asks_only_when_unsure(capsys, model):
    _, methods = figures(capsys, "--llm m --methods parser+graph")
    assert methods["parser+graph"]["correct"] == 10
    assert sorted(map(number_in, model.asked)) == [5, 6, 7, 8, 9, 10]


def test_replay_calls_nothing(capsys, model):
    _, methods = figures(capsys, "")
    assert [m["correct"] for m in methods.values()] == [4, 9, 9]
    assert methods["replay"]["seconds_a_problem"] is methods["replay"]["reply_tokens"] is None
    assert not model.asked


def test_replies_may_come_from_another_file(capsys, tmp_path):
    question = "ana has 2 figs she gets 20 more how many figs does she have"
    (tmp_path / "r.jsonl").write_text(
        json.dumps({"question": question, "answer": 22, "reply": "0"})
    )
    assert (
        figures(capsys, "--methods replay --replies r.jsonl --limit 3")[1]["replay"]["correct"] == 2
    )


def test_an_interrupted_run_goes_on(capsys, model, tmp_path):
    model.faults = {6: KeyboardInterrupt()}
    assert run("--llm m --llm-concurrency 1") == 130
    model.faults, model.asked = {}, []
    assert figures(capsys, "--llm m --llm-concurrency 1")[1]["cot"]["correct"] == 9
    assert list(map(number_in, model.asked)) == [6, 7, 8, 9, 10]
    assert [path.name for path in tmp_path.iterdir()] == ["rows.jsonl"]


def test_a_failed_call_is_reported_and_tried_again(capsys, model):
    model.faults = {6: LlmError("down")}
    assert figures(capsys, "--llm m", status=1)[1]["cot"]["failed"] == 1
    model.faults, model.asked = {}, []
    assert figures(capsys, "--llm m")[1]["cot"]["failed"] == 0
    assert len(model.asked) == 1


def test_a_dead_model_stops_the_run(capsys, model):
    model.faults = dict.fromkeys(range(12), LlmError("down"))
    assert run("--llm m --llm-concurrency 1 --methods cot graph") == 1
    assert "10 problem(s) in a row: down" in capsys.readouterr().err
    assert len(model.asked) == 10


def test_gold_labels_choose_the_problems_for_every_method(capsys, model, tmp_path):
    first, second = "Ana has 3 figs.", "She gets 20 more."
    question = f"{first} {second} How many figs does she have?"
    row = {"question": question, "Arg-1-Text": first, "Arg-2-Text": second}
    (tmp_path / "gold.jsonl").write_text(json.dumps(row | {"Sense": "Change.Increase"}))
    file, _ = figures(capsys, "--llm m --methods cot,discourse-cot:gold --gold-labels gold.jsonl")
    assert (file["n"], file["left_out"]) == (1, {"no gold labels": 10})
    assert sum(text.endswith(f"2. {second} [Change.Increase]") for text in model.asked) == 1


def test_right_graphs_are_saved_as_rows_to_train_on():
    assert run("--llm m --methods graph --limit 4 --save-graphs graphs.jsonl") == 0
    saved = read_problems("graphs.jsonl")
    assert [solve_graph(problem.graph).answer for problem in saved] == [22, 23, 24]
    assert all(map(derive, saved))


def test_table_and_page(capsys, tmp_path):
    assert run("--llm m --html report.html") == 0
    assert re.search(r"fallback +100.0% +72.2-100.0 .* 6 +40.0%", capsys.readouterr().out)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (page.count("<details>"), page.count("<rect"), page.count("<script")) == (7, 3, 0)
    assert "&lt;script&gt;alert(1)&lt;/script&gt; Answer: 51" in page


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--methods cot", "--llm"),
        ("--llm-shots 2", "goes with --llm"),
        ("--llm m --methods best", "parser+METHOD"),
        ("--llm m --methods discourse-cot:gold", "--gold-labels"),
        ("--llm m --html rows.jsonl", "overwrite"),
        ("--llm m --html missing/report.html", "folder does not exist"),
        ("--llm m --save-graphs graphs.jsonl", "needs graph"),
        ("--llm m --llm-cache rows.jsonl", "Name another file"),
        ("--llm m --limit 0", "1 or more"),
    ],
)
def test_misuse_is_refused_before_any_call(capsys, model, options, remedy):
    assert run(options) == 1
    assert remedy in capsys.readouterr().err
    assert not model.asked


def test_the_language_picks_the_side_and_the_prompt(tmp_path, model):
    sides = {"question_en": "Ana has 2.", "answer_en": 22}
    sides |= {"question_ko": "Mina has 3.", "answer_ko": 23}
    (tmp_path / "rows.jsonl").write_text(json.dumps(sides))
    assert run("--llm m --methods cot --lang ko") == 0
    assert model.asked == ["문제: Mina has 3."]
