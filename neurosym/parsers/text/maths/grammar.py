"""The grammar of written maths. It builds a tree, and nothing in it is run as code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

import lark

from neurosym.errors import LimitError, OperatorError
from neurosym.parsers.text.maths.expressions import (
    Amount,
    Call,
    Expression,
    Letter,
    Number,
    call,
    is_percent,
    negative,
)
from neurosym.parsers.text.maths.functions import apply_function, root, series
from neurosym.parsers.text.maths.tokens import BOXES, Token

MAX_NESTING = 30

# Tightest last. A slash with no spaces makes a fraction, so 6 ÷ 1/2 is 12.
_GRAMMAR = """
?start: sum | product (COLON product)+ -> ratio
?sum: term (SIGN term)*
?term: product | DOTS
?product: signed (TIMES signed)*
?signed: SIGN signed | portion
?portion: measured (OF signed)?
?measured: amount (AND amount)?
?amount: joined UNIT?
?joined: fraction (JOIN fraction)*
?fraction: power (SLASH exponent)*
?exponent: SIGN exponent -> signed | power
?power: postfix (CARET exponent)? | ROOT exponent -> root
?postfix: atom | postfix PERCENT -> percent | postfix BANG -> factorial
?atom: NUMBER -> number | LETTER -> letter | PATTERN -> pattern
     | OPEN sum CLOSE -> group | BAR_OPEN sum BAR_CLOSE -> magnitude
     | FUNCTION OPEN sum (COMMA sum)* CLOSE -> function
%declare NUMBER LETTER PATTERN FUNCTION UNIT DOTS SIGN TIMES OF JOIN SLASH CARET ROOT PERCENT BANG
%declare OPEN CLOSE BAR_OPEN BAR_CLOSE COMMA COLON AND
"""


def parse_expression(tokens: Sequence[Token]) -> Expression:
    """Raises OperatorError for what is not an expression, and LimitError past the limits."""
    parser = _parser().parse_interactive()
    try:
        for token in _without_latex_fractions(tokens):
            leaf = lark.Token(token.kind, "")
            leaf.value = token
            parser.feed_token(leaf)
        tree = parser.feed_eof()
    except lark.UnexpectedInput:
        raise OperatorError("this is not an expression") from None
    if isinstance(tree, lark.Token):
        raise OperatorError("this is not an expression")
    return tree


def _without_latex_fractions(tokens: Sequence[Token]) -> Iterator[Token]:
    r"""\frac{a}{b} as ((a)/(b))."""
    depth = 0
    fractions: list[list[int]] = []  # the depth of each open one, and its groups still to come
    for token in tokens:
        is_level = bool(fractions) and fractions[-1][0] == depth
        if token.kind == "FRAC":
            fractions.append([depth, 2])
            yield token._replace(kind="OPEN")
            continue
        yield token._replace(kind="SLASH") if is_level and token.kind == "TIMES" else token
        depth += (token.kind in ("OPEN", "BAR_OPEN")) - (token.kind in ("CLOSE", "BAR_CLOSE"))
        if depth > MAX_NESTING:
            raise LimitError(f"brackets may be nested at most {MAX_NESTING} deep")
        if token.kind == "CLOSE" and fractions and fractions[-1][0] == depth:
            fractions[-1][1] -= 1
            if not fractions[-1][1]:
                fractions.pop()
                yield token


def _covering(node: Any, *leaves: lark.Token) -> Any:
    """The node, with a span that takes in these signs."""
    spans = [(leaf.value.start, leaf.value.end) for leaf in leaves] + [node.span] * bool(node.span)
    return replace(node, span=(min(s[0] for s in spans), max(s[1] for s in spans)))


def _is_whole(node: Expression) -> bool:
    return isinstance(node, Number) and node.value.denominator == 1


def _is_digits(node: Expression) -> bool:
    return isinstance(node, Call) and all(isinstance(x, Number) for x in node.operands)


def _is_bare_slash(node: Expression) -> bool:
    if not (isinstance(node, Call) and node.op == "div" and node.span):
        return False
    bottom = node.operands[1].span
    return bottom is not None and bottom[1] == node.span[1]


@lark.v_args(inline=True)
class _Tree(lark.Transformer[lark.Token, Expression]):
    def number(self, leaf: lark.Token) -> Expression:
        return Number(leaf.value.value, leaf.value[2:])

    def letter(self, leaf: lark.Token) -> Expression:
        return Letter(leaf.value.value, leaf.value[2:])

    def pattern(self, leaf: lark.Token) -> Expression:
        """A numeral with hidden digits, by place value. Each box hides a digit of its own."""
        _, text, start, _ = leaf.value
        point = (text + ".").index(".")
        total: Expression = Number(Fraction(re.sub("[^0-9.]", "0", text)))
        for i, c in enumerate(text):
            if c not in "0123456789.":
                digit = Letter(f"{c}{start + i}" if c in BOXES else c, (start + i, start + i + 1))
                worth = Fraction(10) ** (point - i - (i < point))
                total = call("add", digit if worth == 1 else call("mul", digit, worth), total)
        return _covering(total, leaf)

    def group(self, opening: lark.Token, inside: Expression, closing: lark.Token) -> Expression:
        return _covering(inside, opening, closing) if isinstance(inside, Call) else inside

    def magnitude(self, opening: lark.Token, inside: Expression, closing: lark.Token) -> Expression:
        return _covering(call("abs", inside), opening, closing)

    def function(self, name: lark.Token, *rest: Any) -> Expression:
        return _covering(apply_function(name.value.value, list(rest[1::2])), name, rest[-1])

    def percent(self, of: Expression, sign: lark.Token) -> Expression:
        return _covering(call("div", of, 100), sign)

    def factorial(self, of: Expression, sign: lark.Token) -> Expression:
        if isinstance(of, Call) and of.op == "factorial":
            raise OperatorError("a double factorial is not read")
        return _covering(call("factorial", of), sign)

    def root(self, sign: lark.Token, of: Expression) -> Expression:
        return _covering(root(of, Fraction(sign.value.value)), sign)

    def power(self, base: Expression, _: lark.Token, exponent: Expression) -> Expression:
        return call("pow", base, exponent)

    def fraction(self, top: Expression, *rest: Any) -> Expression:
        for bottom in rest[1::2]:
            top = call("div", top, bottom)
        return top

    def joined(self, left: Expression, *rest: Any) -> Expression:
        for before, right in zip((left, *rest[1::2]), rest[1::2], strict=False):
            # 1/2x is half of x, but a/bc could be either.
            if _is_bare_slash(before) and not _is_digits(before):
                raise OperatorError("the denominator is unclear")
            left = call("mul", left, right)
        return left

    def amount(self, of: Expression, unit: lark.Token) -> Expression:
        return _covering(Amount(of, unit.value.value, of.span), unit)

    def measured(self, first: Expression, _: lark.Token, rest: Expression) -> Expression:
        """3 km 200 m, or a mixed number in words."""
        is_mixed = _is_whole(first) and _is_digits(rest)
        if not (is_mixed or (isinstance(first, Amount) and isinstance(rest, Amount))):
            raise OperatorError("these are not one amount")
        return call("add", first, rest)

    def portion(self, share: Expression, _: lark.Token, of: Expression) -> Expression:
        if _is_whole(share) or (isinstance(share, Letter) and share.name.isalpha()):
            raise OperatorError("a whole number is no share of something")
        return call("mul", share, of)

    def signed(self, sign: lark.Token, of: Expression) -> Expression:
        return _covering(negative(of), sign) if sign.value.value == "sub" else of

    def product(self, left: Expression, *rest: Any) -> Expression:
        for sign, right in zip(rest[::2], rest[1::2], strict=True):
            left = call(sign.value.value, left, right)
        return left

    def sum(self, *parts: Any) -> Expression:
        terms = list(parts[::2])
        gaps = [i for i, term in enumerate(terms) if isinstance(term, lark.Token)]
        if not gaps:
            if len(set(map(is_percent, terms))) > 1 and is_percent(terms[-1]):
                raise OperatorError("50 + 10% may be 55 or 50.1")
            return self.product(*parts)
        if len(gaps) > 1 or any(sign.value.value != "add" for sign in parts[1::2]):
            raise OperatorError("the terms do not show what is left out")
        return series(terms[: gaps[0]], terms[gaps[0] + 1 :])

    def ratio(self, *parts: Any) -> Expression:
        return call("ratio", *parts[::2])


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr", lexer=_NoLexer, transformer=_Tree())


class _NoLexer(lark.lexer.Lexer):
    """Tokens are fed to the parser, since a sign's meaning depends on its neighbours."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[lark.Token]:
        return iter(())
