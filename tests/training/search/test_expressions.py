import random
from fractions import Fraction

import pytest

from neurosym.training.alignment.values import evaluate
from neurosym.training.search.expressions import Operand, expressions_near
from neurosym.training.terms import Call, Constant, Given, walk


def stated(*numbers, cost=-2.0):
    return [Operand(Given(i, Fraction(n)), float(n), cost) for i, n in enumerate(numbers)]


def find(target, operands, tolerance=1e-6, most=24):
    return list(expressions_near(float(target), tolerance, operands, most))


def leaves(term):
    return sorted(part.value for part in walk(term) if not isinstance(part, Call))


@pytest.mark.parametrize("seed", range(8))
def test_a_random_chain_of_four_numbers_is_found_again(seed):
    rng = random.Random(seed)
    operands = stated(*rng.sample(range(101, 999), 4))
    term = operands[0].term
    for operand in operands[1:]:
        term = Call(rng.choice(["add", "mul"]), (term, operand.term))
    best = find(evaluate(term), operands)[0]
    assert (evaluate(best), leaves(best)) == (evaluate(term), leaves(term))


def test_differences_and_quotients_are_tried_both_ways():
    best = find(Fraction(977 - 131, 47), stated(47, 131, 977))[0]
    assert (best.op, best.args[0].op, evaluate(best)) == ("div", "sub", 18)


def test_other_forms_of_one_formula_count_once():
    assert [leaves(term) for term in find(1709 + 311 + 53, stated(1709, 311, 53))] == [
        [53, 311, 1709]
    ]


def test_two_formulas_that_agree_by_chance_are_both_kept():
    pairs = [term for term in find(4, stated(2, 2)) if len(leaves(term)) == 2]
    assert {"add", "mul"} <= {term.op for term in pairs}


def test_a_number_may_serve_twice_and_a_constant_may_join():
    assert leaves(find(68, stated(80, Fraction(3, 20)))[0])[1:] == [80, 80]
    hour = Operand(Constant(Fraction(60)), 60.0, 1.0)
    assert leaves(find(7 * 60 + 19, [*stated(7, 19), hour])[0]) == [7, 19, 60]


def test_a_rounded_target_is_matched_within_the_tolerance():
    assert evaluate(find(Fraction("3.33"), stated(10, 3), 0.005)[0]) == Fraction(10, 3)


def test_zeros_and_no_numbers_find_nothing():
    assert find(7, stated(0, 0)) == find(7, []) == []
