"""Reads the notation by recursive descent. docs/notation.md describes the language."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from neurosym.errors import LimitError, NeurosymError, NotationError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.notation.calls import Builder, Call, Constant, Part, find_schema
from neurosym.ir.notation.statements import MAX_NESTING
from neurosym.ir.notation.tokens import Token, fault, read_meaning, tokenize
from neurosym.ir.schemas import Domain, Schema

MAX_CHARACTERS = 500_000

_SUMS = {"+": "add", "-": "sub"}
_PRODUCTS = {"*": "mul", "/": "div", "//": "fdiv", "%": "mod"}
_DOMAINS = {domain.value: domain for domain in Domain}
_Item = TypeVar("_Item")


def read_notation(source: str) -> QuantityGraph:
    """Raises NotationError at the first fault, and LimitError for text that is too large."""
    if not isinstance(source, str):
        raise NeurosymError(f"a graph's notation is text, not {type(source).__name__}")
    if len(source) > MAX_CHARACTERS:
        raise LimitError(f"the notation is longer than {MAX_CHARACTERS:,} characters")
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = list(tokenize(source))
        self.position = 0
        self.depth = 0
        self.build = Builder(token.text for token in self.tokens if token.kind == "name")
        self.graph = self.build.graph

    def read(self) -> QuantityGraph:
        while self.position < len(self.tokens):
            if self.peek().kind != "end":
                subject, following = self.peek(), self.peek(1)
                if subject.kind == "name" and following.kind == "meaning":
                    self.take()
                else:
                    self.statement()
                if self.peek().kind == "meaning":
                    self.meaning(subject, following)
                self.accept(".")
            if self.peek().kind != "end":
                raise self.unexpected("an operator or the end of the line")
            self.position += 1
        return self.graph

    def statement(self) -> None:
        word = self.peek().text.lower()
        if word == "ask" and not self.comparison_ahead():
            self.question()
        elif word in _DOMAINS and self.peek(1).kind == "name":
            self.take()
            self.declaration(_DOMAINS[word])
            while self.accept(","):
                self.declaration(_DOMAINS[word])
        else:
            self.fact()

    def meaning(self, subject: Token, following: Token) -> None:
        """It belongs to the quantity that the statement opens with."""
        token = self.take()
        if subject.kind != "name" or not (following is token or following.text == "="):
            raise self.fault(token, "a meaning follows a name, or a statement that opens 'name ='")
        self.graph.describe(subject.text, **read_meaning(self.source, token))

    def question(self) -> None:
        keyword = self.take()
        self.accept(":")
        asked = self.build.name(self.expression())
        if self.peek().text == "," or self.graph.asked not in (None, asked):
            raise self.fault(keyword, "a graph asks for one quantity; for several, ask [a, b]")
        self.graph.ask(asked)
        self.accept("?")

    def declaration(self, domain: Domain) -> None:
        name = self.word("the name of a quantity")
        self.graph.restrict(name, domain)
        if self.accept("="):
            self.build.compare("=", name, self.expression())

    def fact(self) -> None:
        if (schema := self.schema_ahead()) and not self.comparison_ahead():
            self.schema(schema, result=None)
            return
        left = self.expression()
        if self.peek().text not in COMPARISONS:
            raise self.unexpected("'=' or an inequality (to ask for x, write: ask x)")
        if self.peek().text == "=" and self.peek(1).text == "?" and isinstance(left, str):
            self.position += 2
            self.graph.restrict(left, Domain.REAL)
        while self.peek().text in COMPARISONS:
            op = self.take().text
            if op == "=" and (schema := self.schema_ahead()) and self.call_ends_statement():
                self.schema(schema, result=self.build.name(left))
                return
            right = self.expression()
            if isinstance(right, Call) and self.peek().text in COMPARISONS:
                right = self.build.name(right)
            self.build.compare(op, left, right)
            left = right

    def expression(self) -> Part:
        left = self.product()
        while self.peek().text in _SUMS:
            op, first = _SUMS[self.take().text], self.build.name(left)
            left = self.build.apply(op, first, self.product())
        return left

    def product(self) -> Part:
        left, op = self.fraction() or self.signed(), "mul"
        while True:
            if self.peek().text in _PRODUCTS:
                op = _PRODUCTS[self.take().text]
            elif not self.factor_adjoins():
                return left
            elif op != "mul":
                raise self.fault(self.peek(), "this could multiply or divide; add * or brackets")
            first = self.build.name(left)
            left = self.build.apply(op, first, self.signed())

    def fraction(self) -> Constant | None:
        """`3/4` or `-3/4`, with no spaces, is one constant rather than a division."""
        signs = int(self.peek().text == "-")
        top, slash, bottom, after = (self.peek(signs + ahead) for ahead in range(4))
        if slash.text != "/" or top.end + 1 != bottom.start or after.text in ("^", "%"):
            return None
        if not (isinstance(top.value, Fraction) and isinstance(bottom.value, Fraction)):
            return None
        if not bottom.value or (after.start == bottom.end and _starts_factor(after)):
            return None
        self.position += signs + 3
        return Constant((-top.value if signs else top.value) / bottom.value)

    def factor_adjoins(self) -> bool:
        """As in `3x`, `2(x + 1)` and `(a + b)(a - b)`."""
        before, after = self.peek(-1), self.peek()
        closes = before.kind == "number" or before.text == ")"
        return closes and before.end == after.start and _starts_factor(after)

    def signed(self) -> Part:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"an expression is nested more than {MAX_NESTING} deep")
        part: Part
        if self.accept("-"):
            part = self.signed()
            if isinstance(part, Constant) and isinstance(part.value, Fraction):
                part = Constant(-part.value)
            else:
                part = self.build.apply("mul", Constant(Fraction(-1)), part)
        elif self.accept("+"):
            part = self.signed()
        else:
            part = self.atom()
            if self.accept("^"):
                part = self.build.apply("pow", self.build.name(part), self.signed())
        self.depth -= 1
        return part

    def atom(self) -> Part:
        if schema := self.schema_ahead():
            return self.schema(schema, result=self.build.intermediate())
        token = self.peek()
        if token.kind in ("number", "label"):
            self.take()
            if isinstance(token.value, Fraction) and self.percent_follows():
                self.take()
                return Constant(token.value / 100)
            return Constant(token.value)
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("["):
            return Call("list", tuple(self.items(self.operand, "]")))
        name = self.callee() if self.call_ahead() else self.word("a number, a name or '('")
        if not self.accept("("):
            return name
        if self.peek(1).text in ("=", ":") or "." in name:
            parts = []  # Roles follow, so the fault is the schema's name.
        else:
            parts = self.items(self.expression, ")")
        try:
            return self.build.call(name, parts)
        except LimitError:
            raise
        except NeurosymError as error:
            raise self.fault(token, str(error)) from None

    def percent_follows(self) -> bool:
        """`15%` is a percentage, while `15 % 4` and `15%4` are remainders."""
        sign, after = self.peek(), self.peek(1)
        if sign.text != "%":
            return False
        if after.text in _SUMS:
            return self.peek(-1).end == sign.start
        if after.kind == "name" and self.peek(-1).end == sign.start < after.start - 1:
            return True
        return after.kind != "number" and not _starts_factor(after)

    def operand(self) -> str:
        return self.build.name(self.expression())

    def schema(self, schema: Schema, result: str | None) -> str:
        """Read a schema's roles. Used as a value, it stands for the one role that it leaves out."""
        first = self.peek()
        self.callee()
        self.expect("(")
        roles: dict[str, str | list[str]] = {}
        self.items(lambda: self.role(schema, roles), ")")
        absent = [role for role in schema.roles if role not in roles]
        if result is not None:
            if len(absent) != 1 or absent == [schema.many]:
                raise self.fault(first, "used as a value, a schema leaves out one single role")
            roles[absent[0]] = result
        elif absent:
            raise self.fault(first, f"{schema.sense} also needs {' and '.join(absent)}")
        self.graph.add_schema(schema.sense, roles)
        return result or ""

    def role(self, schema: Schema, roles: dict[str, str | list[str]]) -> None:
        token = self.peek()
        role = token.text.lower()
        if role not in schema.roles:
            usage = ", ".join(f"{role}=…" for role in schema.roles)
            raise self.fault(token, f"expected a role's name, as in {schema.sense}({usage})")
        if role in roles:
            raise self.fault(token, f"the role {role} is given twice")
        self.take()
        if not self.accept(":"):
            self.expect("=")
        if role != schema.many:
            roles[role] = self.operand()
        elif self.peek().text in ("[", "(") and self.peek(1).text not in ("]", ")"):
            roles[role] = self.items(self.operand, "]" if self.take().text == "[" else ")")
        else:
            raise self.fault(self.peek(), f"{role} takes a list, as in {role}=[a, b]")

    def items(self, read_item: Callable[[], _Item], closer: str) -> list[_Item]:
        found = []
        while not self.accept(closer):
            found.append(read_item())
            if self.peek().text != closer and not self.accept(","):
                raise self.unexpected(f"',' or '{closer}'")
        return found

    def call_ahead(self) -> int:
        """How many tokens name the call that starts here: 1 for `f(`, 3 for `A.b(`, or 0."""
        length = 3 if self.peek(1).text == "." and self.peek(2).kind == "name" else 1
        return length if self.peek().kind == "name" and self.peek(length).text == "(" else 0

    def callee(self) -> str:
        return "".join(self.take().text for _ in range(self.call_ahead()))

    def schema_ahead(self) -> Schema | None:
        return find_schema("".join(self.peek(ahead).text for ahead in range(self.call_ahead())))

    def outside_brackets(self) -> list[Token]:
        """What is left of the statement, less all that is in brackets."""
        tokens, depth, ahead = [], 0, 0
        while (token := self.peek(ahead)).kind not in ("end", "meaning"):
            depth += token.text in ("(", "[")
            if depth <= 0:
                tokens.append(token)
            depth -= token.text in (")", "]")
            ahead += 1
        return tokens

    def comparison_ahead(self) -> bool:
        return any(token.text in COMPARISONS for token in self.outside_brackets())

    def call_ends_statement(self) -> bool:
        return len(self.outside_brackets()) == self.call_ahead()

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.position + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        self.position += 1
        return self.peek(-1)

    def accept(self, sign: str) -> bool:
        found = self.peek().text == sign
        self.position += found
        return found

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected(f"'{sign}'")

    def word(self, wanted: str) -> str:
        if self.peek().kind != "name":
            raise self.unexpected(wanted)
        return self.take().text

    def unexpected(self, wanted: str) -> NotationError:
        token = self.peek()
        found = "the end of the line" if token.kind == "end" else f"'{token.text[:40]}'"
        return self.fault(token, f"expected {wanted}, found {found}")

    def fault(self, token: Token, problem: str) -> NotationError:
        return fault(self.source, token.start, problem)


def _starts_factor(token: Token) -> bool:
    return token.kind == "name" or token.text == "("
