from xml.etree import ElementTree

import networkx
import pytest

import neurosym
from neurosym.cli.main import main

GRAPH = "Change.Decrease(start=12, delta=3, result=left); ask left"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.txt").write_text(GRAPH)
    return tmp_path


def test_a_problem_becomes_a_page(folder, capsys):
    problem = "Mia had 17 shells and lost 9. How many shells does she have now?"
    assert main(["inspect", problem, "--output", "page.html"]) == 0
    page = (folder / "page.html").read_text(encoding="utf-8")
    assert f'<strong class="ns-answer">{neurosym.solve(problem).display}</strong>' in page
    assert capsys.readouterr().out.startswith("Wrote page.html")


def test_the_name_picks_the_format(folder):
    for name in ("g.SVG", "g.dot", "g.graphml"):
        assert main(["inspect", "--graph", "g.txt", "-o", name]) == 0
    assert "12 − 3 = 9" in ElementTree.parse(folder / "g.SVG").getroot().itertext()
    assert (folder / "g.dot").read_text().startswith("digraph")
    assert networkx.read_graphml(folder / "g.graphml").number_of_edges() == 3


def test_standard_output(capfd):
    assert main(["inspect", "--tree", "7 2 [OP_FDIV]", "-o", "-", "--format", "svg"]) == 0
    assert "fdiv" in ElementTree.fromstring(capfd.readouterr().out).itertext()


def test_a_text_with_no_graph_has_a_page_but_no_drawing(folder, capsys):
    (folder / "old.svg").write_text("kept")
    assert main(["inspect", "", "-o", "page.html"]) == 0
    assert "unsupported" in (folder / "page.html").read_text(encoding="utf-8")
    assert main(["inspect", "", "-o", "old.svg"]) == 1
    assert "no graph to draw" in capsys.readouterr().err
    assert (folder / "old.svg").read_text() == "kept"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "page.png"], "end its name with .html"),
        (["-o", "nowhere/page.html"], "nowhere"),
        (["-o", "g.txt", "--format", "svg"], "would overwrite the input"),
    ],
)
def test_misuse(folder, capsys, words, cause):
    assert main(["inspect", "--graph", "g.txt", *words]) == 1
    assert cause in capsys.readouterr().err
    assert (folder / "g.txt").read_text() == GRAPH
