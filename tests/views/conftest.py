import os
import re
import shutil
from dataclasses import replace

import pytest

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.parsers.parse import Parse, Relation, Span
from neurosym.solvers.solution import Solution, Status
from neurosym.views.explorer.corrections import solve_edit

# In a text, | parts the clauses and [ ] marks a connective.
WRITTEN = {
    "one step": (
        "Tom had 12 apples and 5 pears. |[Then] he ate 3 apples. |How many apples are left?",
        "had = 12; ate = 3; Change.Decrease(start=had, delta=ate, result=left); ask left",
    ),
    "eight steps": (
        "A baker fills 4 trays with 12 rolls each |[and] has 7 rolls from yesterday. "
        "|She sells 20 rolls by 9 o'clock, |[then] bakes 15 more. "
        "|Her rival has 3 times as many rolls as she now has, "
        "|[and] the market stall has 30 fewer than the rival. |A school wants 200 rolls. "
        "|[If] the stall bakes the rest in batches of 16, |how many batches does it bake?",
        """trays = 4; per_tray = 12; old = 7; sold = 20; baked = 15; times = 3; fewer = 30
        wanted = 200; per_batch = 16
        Combine.Product(factors=[trays, per_tray], product=fresh)
        Combine.PartWhole(parts=[fresh, old], whole=at_dawn)
        Change.Decrease(start=at_dawn, delta=sold, result=unsold)
        Change.Increase(start=unsold, delta=baked, result=now)
        Compare.Ratio(compared=rival, reference=now, ratio=times)
        Compare.Difference(larger=rival, smaller=stall, difference=fewer)
        Equalize.MatchDifference(smaller=stall, larger=wanted, adjustment=needed)
        Combine.Product(factors=[batches, per_batch], product=needed)
        ask batches""",
    ),
    "simultaneous": (
        "Two jars hold 32 marbles in all, |[and] one holds 12 more than the other. "
        "|How many are in the smaller jar?",
        """total = 32; gap = 12
        Combine.PartWhole(parts=[big, small], whole=total)
        Compare.Difference(larger=big, smaller=small, difference=gap)
        ask small""",
    ),
    "list": (
        "Take the odd numbers from 1 to 15 |[and] keep those above 6. |What is their sum?",
        """first = 1; last = 15; above = 6; odds = list_odd(first, last)
        kept = list_more(odds, above); total = list_sum(kept); ask total""",
    ),
    "missing": (
        "Ana had some figs. |[Then] she ate 4. |How many are left?",
        "ate = 4; Change.Decrease(start=had, delta=ate, result=left); ask left",
    ),
    "clash": (
        "A box holds 9 red |[and] 6 blue pens, 14 in all. |A crate holds twice as many. "
        "|How many pens are in the crate?",
        """red = 9; blue = 6; box = 14; times = 2
        Combine.PartWhole(parts=[red, blue], whole=box)
        Compare.Ratio(compared=crate, reference=box, ratio=times)
        ask crate""",
    ),
}
RUNNER_UP = "had = 12; ate = 3; Change.Increase(start=had, delta=ate, result=now); ask now"


def read_as(marked, notation):
    text, clauses, relations = "", [], []
    for index, clause in enumerate(marked.split("|")):
        start, word = len(text), re.match(r"\[(\w+)\]", clause)
        words = word[1] + clause[word.end() :] if word else clause
        text += words
        clauses.append(Span(words.rstrip(), start, start + len(words.rstrip())))
        connective = word and Span(word[1], start, start + len(word[1]))
        if index:
            relations.append(Relation(index - 1, index, Sense.OTHER, connective))
    parse = Parse(text, tuple(clauses), tuple(relations))
    return solve_edit(Solution(Status.UNSUPPORTED, question=text, parse=parse), notation)


@pytest.fixture(scope="session")
def read():
    return read_as


@pytest.fixture(scope="session")
def solutions():
    solved = {name: read_as(*written) for name, written in WRITTEN.items()}
    other = read_as(WRITTEN["one step"][0], RUNNER_UP)
    other = replace(other, status=Status.UNCERTAIN, confidence=0.04, reason="a less likely reading")
    solved["one step"] = replace(solved["one step"], confidence=0.95, alternatives=(other,))
    return solved


class KnownProblems:
    """Stands in for the Solver, so that no test depends on what a model predicts."""

    def __init__(self, solutions):
        self.known = {solution.question: solution for solution in solutions}

    def solve(self, text):
        refusal = Solution(Status.UNSUPPORTED, question=text, reason="this is no word problem")
        return self.known.get(text, refusal)

    def parse(self, text):
        if text not in self.known:
            raise NeurosymError("this is no word problem")
        return self.known[text].parse


@pytest.fixture(scope="session")
def solver(solutions):
    return KnownProblems(solutions.values())


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the dev extra's playwright")
    names = (os.environ.get("NEUROSYM_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("needs Chromium on PATH, or its path in NEUROSYM_BROWSER")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error, or on a request that leaves the machine."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    faults = []
    is_local = re.compile(r"(blob:)?http://127\.0\.0\.1:").match
    page.on("pageerror", faults.append)
    page.on("request", lambda request: is_local(request.url) or faults.append(request.url))
    page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
    yield page
    page.close()
    assert faults == []
