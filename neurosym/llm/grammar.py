"""The notation as a GBNF grammar, for servers that can hold a model to one."""

from functools import cache

from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import SCHEMAS, Domain, Schema

_SHORTHANDS = {"sqrt": 1, "floor": 1, "ceil": 1, "round": 1}
_OF_ANY_NUMBER = ("sum", "mean", "len", "max", "min")
_RULES = r"""root ::= (statement "\n")+ "ask " name
statement ::= declaration | schema | expression comparison expression
declaration ::= domain " " name (", " name)*
comparison ::= " = " | " < " | " > " | " <= " | " >= " | " != "
expression ::= term (" "? operator " "? term)*
operator ::= "+" | "-" | "*" | "/" | "^"
term ::= "-"? (number | name | call | "(" expression ")") | label | list
list ::= "[" items "]"
items ::= expression (", " expression)*
number ::= [0-9]+ ("." [0-9]+)?
name ::= [a-zA-Z] [a-zA-Z0-9_]*
label ::= "\"" [^"\\\n]+ "\""
"""


@cache
def notation_grammar() -> str:
    """A tidy part of the notation: one statement a line, and the question last."""
    arities = [(name, len(op.operands)) for name, op in OPERATORS.items() if not op.variadic]
    calls = [_call(name, ["expression"] * n) for name, n in [*arities, *_SHORTHANDS.items()]]
    choices = {
        "domain": [f'"{domain}"' for domain in Domain],
        "schema": [_schema(schema) for schema in SCHEMAS.values()],
        "call": calls + [_call(name, ["items"]) for name in _OF_ANY_NUMBER],
    }
    return _RULES + "".join(f"{rule} ::= {' | '.join(ways)}\n" for rule, ways in choices.items())


def _schema(schema: Schema) -> str:
    roles = [
        f'"{role}=" {"list" if role == schema.many else "expression"}' for role in schema.roles
    ]
    return _call(schema.sense, roles)


def _call(name: str, operands: list[str]) -> str:
    return f'"{name}(" ' + ' ", " '.join(operands) + ' ")"'
