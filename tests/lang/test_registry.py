"""A third language is one package, which may lie outside neurosym."""

import json
import shutil
from pathlib import Path

import pytest

import neurosym
from neurosym.lang import registry

PACKAGE = """
CODE, NAME = "xx", "Toy"

def claims(text):
    return text.endswith("~")
"""
LANGUAGE = """
import re
from fractions import Fraction

from neurosym.lang.language import Asking, Language
from neurosym.lang.spans import Mention, MentionKind, Word

class Toy(Language):
    '''It counts in tally marks.'''
    letter = re.compile("[a-z]")
    tag = digit_talk = re.compile("(?!)")
    sample_question, role_names = "how many?~", {}
    model_folder = property(lambda self: self.folder / "model")

    def is_language_of(self, lower): return True
    def asks_something(self, lower): return "?" in lower
    def topic(self, word): return word.form if word.form in ("figs", "ida", "ate", "left") else None
    def is_shape(self, word): return False
    def asking(self, words): return Asking(False, False, True, True, False)

    def question_range(self, words):
        return range([word.form for word in words].index("how"), len(words))

    def read_phrases(self, plain):
        marks = re.finditer("¦+", plain)
        return [Mention(Fraction(len(m[0])), *m.span(), MentionKind.CARDINAL) for m in marks]

    def words(self, text, mentions):
        numbers = {m.start: Word("8", m.start, m.end, m.value, m.kind) for m in mentions}
        found = re.finditer(r"¦+|\\w+|[.?]", text)
        return [numbers.get(m.start()) or Word(m[0].lower(), *m.span(), None) for m in found]
"""
UNITS = """
from neurosym.lang import units

class UnitWords(units.UnitWords):
    def write(self, value, unit, context=""): return "¦" * int(value)
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    package = tmp_path / "toy_language"
    model = Path(__file__).parents[1] / "parsers" / "neural" / "fixtures" / "model-v1"
    config = shutil.copytree(model, package / "model") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"language": "xx"}))
    (package / "__init__.py").write_text(PACKAGE)
    (package / "language.py").write_text(LANGUAGE, encoding="utf-8")
    (package / "units.py").write_text(UNITS, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    registry.register_language("toy_language")
    yield
    registry.CODES.remove("xx")
    del registry.NAMES["xx"]


def test_a_language_from_outside_is_detected_read_and_solved(toy):
    text = "Ida had ¦¦¦¦¦¦¦ figs and ate ¦¦ figs. How many figs are left?~"
    assert [number.value for number in neurosym.read_numbers(text)] == [7, 2]
    solution = neurosym.Solver().solve(text)
    assert (solution.answer, solution.display) == (5, "¦¦¦¦¦")
    assert "7 − 2 = 5" in solution.explain()
