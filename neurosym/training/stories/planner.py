"""Works out, from a story's relations and what is told, how the asked quantity is found."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from neurosym.parsers.neural.frames import INVERSE, SHAPES, Frame
from neurosym.training.stories.relations import Link
from neurosym.training.terms import Call, Derivation, Term, Unknown, first_offset, walk

MAX_UNKNOWNS = 3

# The role whose words state a relation. In the other schemas it is the last one told.
_STATING_ROLES = {"delta", "whole", "difference", "ratio", "adjustment", "scale"}


def reachable(links: Sequence[Link], known: Collection[str]) -> set[str]:
    """The names that follow from the known ones a step at a time."""
    found = set(known)
    while step := _next_step(links, found):
        found.add(step[1])
    return found


def plan(
    links: Sequence[Link], known: Mapping[str, Term], asked: str, places: Mapping[str, int]
) -> Derivation | None:
    """The derivation with the fewest unknowns. `places` says where the text speaks of a name."""
    frontier = [_Work(list(links), dict(known), places)]
    defined = {link.defines for link in links}
    names = list(dict.fromkeys(name for link in links for name in link.members))
    fallback = None
    for count in range(MAX_UNKNOWNS + 1):
        for work in frontier:
            work.propagate()
            if derivation := work.derivation(asked):
                if len(derivation.equations) >= len(_unknowns(*derivation.roots)):
                    return derivation
                fallback = fallback or derivation  # an unknown may yet cancel out
        wider = []
        for work in frontier:
            free = [name for name in names if name not in work.known]
            for name in [name for name in free if name not in defined] or free:
                known_now = {**work.known, name: Unknown(count)}
                wider.append(_Work([*work.links], known_now, places))
        frontier = wider[:12]
    return fallback


def _next_step(links: Sequence[Link], known: Collection[str]) -> tuple[Link, str] | None:
    """A link with one open place. Links are used forwards, as written, while any can be."""
    backward = None
    for link in links:
        open_names = [name for name in link.members if name not in known]
        if len(open_names) == 1:
            if open_names[0] == link.defines:
                return link, open_names[0]
            if link.reversible and not backward:
                backward = link, open_names[0]
    return backward


def _unknowns(*terms: Term) -> set[Term]:
    return {part for term in terms for part in walk(term) if isinstance(part, Unknown)}


class _Work:
    def __init__(
        self, links: list[Link], known: dict[str, Term], places: Mapping[str, int]
    ) -> None:
        self.links, self.known, self.places = links, known, places

    def propagate(self) -> None:
        while step := _next_step(self.links, self.known):
            link, name = step
            self.known[name] = self._solve(link, name)
            self.links.remove(link)

    def derivation(self, asked: str) -> Derivation | None:
        if asked not in self.known:
            return None
        unknowns = _unknowns(self.known[asked])
        if not unknowns:
            return Derivation(self.known[asked])
        spare = [
            (self._solve(link, link.defines), self.known[link.defines])
            for link in self.links
            if all(name in self.known for name in link.members)
        ]
        equations = []
        while equation := next((pair for pair in spare if _unknowns(*pair) & unknowns), None):
            spare.remove(equation)
            equations.append(equation)
            unknowns |= _unknowns(*equation)
        return Derivation(self.known[asked], tuple(equations))

    def _solve(self, link: Link, name: str) -> Term:
        anchor = self._anchor(link)
        if not link.reversible:
            return Call(link.op, tuple(self.known[term] for term in link.terms), anchor=anchor)
        shape = SHAPES[link.sense] if link.sense else None
        roles = [shape.terms[min(i, 1)] if shape else "" for i in range(len(link.terms))]
        total_role = shape.total if shape else ""
        sought = None if name == link.total else link.terms.index(name)
        operands = sorted(
            ((self.known[term], roles[i]) for i, term in enumerate(link.terms) if i != sought),
            key=lambda operand: first_offset(operand[0]),
        )
        if sought is None:
            op, unknown_role = link.op, total_role
        else:
            op, unknown_role = INVERSE[link.op], roles[sought]
            operands.insert(0, (self.known[link.total], total_role))
        result, role = operands[0]
        for operand, other_role in operands[1:]:
            frame = Frame(link.sense, role, other_role, unknown_role) if link.sense else None
            result = Call(op, (result, operand), frame, anchor)
        return result

    def _anchor(self, link: Link) -> int | None:
        stating = link.terms
        if link.sense:
            shape = SHAPES[link.sense]
            if shape.total in _STATING_ROLES:
                stating = (link.total,)
            elif shape.terms[1] in _STATING_ROLES:
                stating = link.terms[1:]
        for names in (stating, link.members):
            if offsets := [self.places[name] for name in names if name in self.places]:
                return max(offsets)
        return None
