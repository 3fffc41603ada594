"""Other orders of the same arithmetic, which a problem with only an expression allows as well."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence

from neurosym.parsers.neural.frames import INVERSE
from neurosym.training.terms import Call, Derivation, Term, first_offset, walk

_FAMILY = {"add": "add", "sub": "add", "mul": "mul", "div": "mul"}
_SHUFFLES = 4
_MOST = 16


def rearrangements(derivations: Sequence[Derivation], rng: random.Random) -> list[Derivation]:
    """The derivations, then each with its sums and products in the text's order and at random."""
    found = dict.fromkeys(derivations)
    chained = derivations
    for shuffler in [None, *[rng] * _SHUFFLES]:
        if len(found) < _MOST:
            rearrangers = [_Rearranger(derivation, shuffler) for derivation in chained]
            found.update(dict.fromkeys(rearranger.run() for rearranger in rearrangers))
            chained = [each.derivation for each in rearrangers if each.has_chain]
    return list(found)[:_MOST]


class _Rearranger:
    def __init__(self, derivation: Derivation, rng: random.Random | None) -> None:
        self.derivation, self.rng = derivation, rng
        calls = {part for root in derivation.roots for part in walk(root) if isinstance(part, Call)}
        self.readers = Counter([*derivation.roots, *(arg for call in calls for arg in call.args)])
        self.has_chain = False
        self.done: dict[Term, Term] = {}

    def run(self) -> Derivation:
        equations = tuple((self._term(a), self._term(b)) for a, b in self.derivation.equations)
        return Derivation(self._term(self.derivation.asked), equations)

    def _term(self, term: Term) -> Term:
        if isinstance(term, Call) and term not in self.done:
            chain = self._chain(term, False) if term.op in _FAMILY else []
            if len(chain) > 2:
                self.has_chain = True
                self.done[term] = self._fold(_FAMILY[term.op], chain)
            else:
                args = tuple(map(self._term, term.args))
                self.done[term] = Call(term.op, args, term.frame, term.anchor)
        return self.done.get(term, term)

    def _chain(self, call: Call, inverted: bool) -> list[tuple[Term, bool]]:
        """The terms of a sum or product, each with whether it is taken away or divides."""
        chain = []
        for arg, flips in zip(call.args, (False, call.op != _FAMILY[call.op]), strict=True):
            alike = isinstance(arg, Call) and _FAMILY.get(arg.op) == _FAMILY[call.op]
            if isinstance(arg, Call) and alike and self.readers[arg] == 1:
                chain += self._chain(arg, inverted != flips)
            else:
                chain.append((self._term(arg), inverted != flips))
        return chain

    def _fold(self, op: str, chain: list[tuple[Term, bool]]) -> Term:
        chain.sort(key=lambda link: first_offset(link[0]))
        if self.rng:
            self.rng.shuffle(chain)
        result = chain.pop([inverted for _, inverted in chain].index(False))[0]
        for term, inverted in chain:
            result = Call(INVERSE[op] if inverted else op, (result, term))
        return result
