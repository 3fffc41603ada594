from dataclasses import replace

from neurosym.ir.graph import QuantityGraph
from neurosym.views.marked_text import Chip, mark_text


def marked(solution):
    return mark_text(solution.question, solution.parse, solution.graph, solution.clashing)


def marks(clauses):
    return [(piece.text, piece.mark) for clause in clauses for piece in clause.pieces if piece.mark]


def test_numbers_connectives_and_senses(solutions):
    clauses = marked(solutions["one step"])
    assert marks(clauses) == [
        ("12", "number"),
        ("5", "unused"),
        ("Then", "connective"),
        ("3", "number"),
    ]
    assert [clause.chips for clause in clauses] == [[], [Chip("change", "Change.Decrease")], []]


def test_no_word_is_lost_with_or_without_a_parse(solutions):
    for solution in solutions.values():
        for clauses in (marked(solution), marked(replace(solution, parse=None))):
            assert "".join(p.text for c in clauses for p in c.pieces) == solution.question


def test_names_and_formulas_are_tied_to_their_words(read):
    solution = read("Is Ann or Anna right that A + 1 = 4?", 'x = ["Ann", "A+1=4"]; ask "Ann"')
    assert ("Ann", "number") in marks(marked(solution))
    assert ("Anna", "number") not in marks(marked(solution))
    formula = read("Find A if A + 1 = 4.", 'ask digit_unk_solver("A+1=4", "A")')
    assert ("A + 1 = 4", "number") in marks(marked(formula))


def test_spans_that_overlap_or_overrun_do_no_harm():
    graph = QuantityGraph("12 and 3")
    for name, span in {"a": (0, 2), "b": (1, 5), "c": (7, 99)}.items():
        graph.add_quantity(name, 1, span=span)
    assert marks(mark_text(graph.text, None, graph)) == [("12", "number"), ("3", "unused")]


def test_a_parse_draws_its_relations(solutions):
    parse = solutions["one step"].parse
    assert [clause.chips for clause in mark_text(parse.text, parse, None)] == [
        [],
        [Chip("change", "Change.Decrease", "1→2")],
        [Chip("other", "Other", "2→3")],
    ]
    assert "Change.Decrease <small>1→2</small>" in parse._repr_html_()
