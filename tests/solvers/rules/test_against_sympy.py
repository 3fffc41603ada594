"""Generated maths, printed in many styles, must come out as sympy has it."""

import random
from fractions import Fraction

import pytest
import sympy

from neurosym.lang.registry import get_language
from neurosym.solvers.rules import solve_by_rule

ENGLISH = get_language("en")
SUM, PRODUCT, POWER, ATOM = range(4)
STYLES = {
    "typed": {"add": "{}+{}", "sub": "{}-{}", "mul": "{}*{}", "div": "{}/{}", "pow": "{}^{}"},
    "printed": {"add": "{} + {}", "sub": "{} − {}", "mul": "{} × {}", "div": "{} ÷ {}"},
    "spaced": {"add": "{} + {}", "sub": "{} - {}", "mul": "{} * {}", "div": "{} / {}"},
    "latex": {"add": "{} + {}", "sub": "{} - {}", "mul": r"{} \times {}", "pow": "{}^{{{}}}"},
    "spoken": {"add": "{} plus {}", "sub": "{} minus {}", "mul": "{} times {}"},
}


def bracketed(part, least):
    text, _, level = part
    return f"({text})" if level < least else text


def number(rng):
    if rng.random() < 0.2:
        tenths = rng.randrange(1, 300)
        return str(tenths / 10), sympy.Rational(tenths, 10), ATOM
    n = rng.choice([-1, 1, 1, 1]) * rng.randrange(1, 40)
    return f"({n})" if n < 0 else str(n), sympy.Integer(n), ATOM


def expression(rng, style, depth):
    """Its text, its value, and how tightly its last operation binds."""
    if not depth:
        return number(rng)
    op = rng.choice(["add", "sub", "mul", "div", "add", "sub", "mul", "pow", "abs", "root", "!"])
    left, right = expression(rng, style, depth - 1), expression(rng, style, rng.randrange(depth))
    signs = STYLES["printed"] | STYLES[style]
    if op == "pow":
        n = rng.choice([2, 3])
        base = bracketed(left, ATOM)
        text = signs["pow"].format(base, n) if "pow" in signs else base + "²³"[n - 2]
        return text, left[1] ** n, POWER
    if op == "abs":
        return f"|{left[0]}|", abs(left[1]), ATOM
    if op == "root":
        n = rng.randrange(1, 20)
        return rf"\sqrt{{{n * n}}}" if style == "latex" else f"√{n * n}", sympy.Integer(n), POWER
    if op == "!":
        n = rng.randrange(7)
        return f"{n}!", sympy.factorial(n), POWER
    if op == "div" and right[1] == 0:
        return left
    if op == "div" and style == "latex":
        return rf"\frac{{{left[0]}}}{{{right[0]}}}", left[1] / right[1], POWER
    level = SUM if op in ("add", "sub") else PRODUCT
    a, b = left[1], right[1]
    value = a / b if op == "div" else {"add": a + b, "sub": a - b, "mul": a * b}[op]
    return signs[op].format(bracketed(left, level), bracketed(right, level + 1)), value, level


def exact(value):
    return Fraction(int(value.p), int(value.q))


@pytest.mark.parametrize("style", STYLES)
def test_expressions(style):
    rng = random.Random(style)
    for _ in range(60):
        text, value, _ = expression(rng, style, rng.randrange(1, 5))
        text = f"{text} + 1"
        if style == "spoken" and any(mark in text for mark in "(|"):
            continue  # Nobody says brackets aloud.
        frame = rng.choice(["What is {}?", "Calculate {}.", "{} = ?", "Evaluate: {}", "{}"])
        question = frame.format(f"${text}$" if style == "latex" else text)
        solution = solve_by_rule(question, ENGLISH)
        assert solution, question
        assert (solution.status, solution.answer) == ("solved", exact(value + 1)), question


def test_linear_equations_in_any_letter():
    rng = random.Random(1)
    shapes = {
        "{a}{x} + {b} = {c}": lambda x, a, b, c, d: a * x + b - c,
        "{c} = {b} − {a}{x}": lambda x, a, b, c, d: b - a * x - c,
        "{x}/{a} - {b} = {c}": lambda x, a, b, c, d: x / a - b - c,
        "{a}({x} - {b}) = {d}{x} + {c}": lambda x, a, b, c, d: a * (x - b) - d * x - c,
        "({x} + {b}) ÷ {a} = {c}": lambda x, a, b, c, d: (x + b) / a - c,
        "{a}*{x}-{b}={c}-{d}*{x}": lambda x, a, b, c, d: a * x - b - c + d * x,
        r"\frac{{{a}{x}}}{{{d}}} = {c}": lambda x, a, b, c, d: a * x / d - c,
        "{c}/{x} = {a}": lambda x, a, b, c, d: c - a * x,
    }
    unknown = sympy.Symbol("x")
    for letter in "abcdefghijklmnopqrstuvwxyzNXY":
        for shape, difference in shapes.items():
            a, b, c, d = rng.sample(range(2, 40), 4)
            frame = rng.choice(["Solve {e}", "Solve for {x}: {e}", "If {e}, what is {x}?", "{e}"])
            question = frame.format(x=letter, e=shape.format(x=letter, a=a, b=b, c=c, d=d))
            line = sympy.Poly(difference(unknown, a, b, c, d), unknown).all_coeffs()
            solution = solve_by_rule(question, ENGLISH)
            assert solution, question
            assert (solution.status, solution.answer) == ("solved", exact(-line[1] / line[0]))


def test_systems():
    rng = random.Random(2)
    for _ in range(20):
        a, b, c, d, e, f = rng.sample(range(2, 30), 6)
        x, y = sympy.Matrix([[a, b], [d, -e]]).solve(sympy.Matrix([c, f]))
        solution = solve_by_rule(f"Solve {a}x + {b}y = {c} and {d}x − {e}y = {f}.", ENGLISH)
        assert (solution.status, solution.answer) == ("solved", (exact(x), exact(y)))


def test_searches_have_no_range_of_their_own():
    rng = random.Random(3)
    for _ in range(20):
        a, b, c = rng.randrange(1, 9), rng.randrange(30), rng.randrange(60, 900)
        fitting = [n for n in range(1, 1000) if a * n + b < c]
        relation = f"natural numbers A satisfy {a}*A+{b}<{c}"
        assert solve_by_rule(f"How many {relation}?", ENGLISH).answer == len(fitting)
        largest = f"What is the largest natural number A with {a}*A+{b}<{c}?"
        assert solve_by_rule(largest, ENGLISH).answer == fitting[-1]
