"""The shipped corpus. Every row was checked when it joined; a sample is checked again here."""

import random
import re

import pytest

from neurosym import QuantityGraph, solve_graph
from neurosym.datasets.reader import read_problems
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.training.alignment.derivations import derive
from neurosym.training.config import Source

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    paths = Source(kind="corpus").paths(tmp_path_factory.getbasetemp(), get_language("en"))
    rows = [problem for path in paths for problem in read_problems(path)]
    random.Random(0).shuffle(rows)
    return rows


def test_it_is_large_and_no_problem_repeats(corpus):
    assert len({problem.question for problem in corpus}) == len(corpus) >= 50_000


def test_each_graph_gives_its_answer_and_can_be_taught(corpus):
    for problem in corpus[:600]:
        assert solve_graph(problem.graph).answer == problem.answer, problem.question
        assert derive(problem), problem.question


def test_its_quantities_have_meanings(corpus):
    graphs = [QuantityGraph.from_notation(problem.graph) for problem in corpus[:600]]
    named = [q for graph in graphs for q in graph.quantities.values() if not q.is_literal]
    assert sum(bool(quantity.meaning) for quantity in named) > 0.6 * len(named)


def test_its_wording_is_varied(corpus):
    triples = []
    for problem in corpus[:4000]:
        words = re.findall(r"[A-Za-z']+|\d[\d.,/]*", problem.question)
        masked = ["#" if w[0].isdigit() else "N" if w[0].isupper() else w for w in words]
        triples += zip(masked, masked[1:], masked[2:], strict=False)
    assert len(set(triples[:100_000])) >= 61_000


def test_it_holds_no_dev_problem(corpus, data_dir):
    dev = {
        fingerprint(p.question) for path in data_dir.glob("*/dev.*") for p in read_problems(path)
    }
    assert dev.isdisjoint(fingerprint(problem.question) for problem in corpus)
