"""Scores a parser's spans and senses against Math-DB's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.runtime import DiscourseTagger
from neurosym.mathdb.workbook.reader import LabelledProblem, PlacedRelation
from neurosym.mathdb.workbook.spans import Offsets, trim
from neurosym.parsers.parse import Parse, Relation

SPAN_KINDS = ("connective", "arg1", "arg2")

Progress = Callable[[int, int], None]


@dataclass
class Tally:
    """Counts from which every figure follows, so that folds can be pooled by adding."""

    spans: Counter[tuple[str, str]] = field(default_factory=Counter)
    senses: Counter[tuple[Sense, Sense]] = field(default_factory=Counter)

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.spans + other.spans, self.senses + other.senses)

    def add_spans(
        self, kind: str, text: str, gold: Iterable[Offsets | None], found: Iterable[Offsets | None]
    ) -> None:
        wanted, given = ({trim(text, span) for span in spans if span} for spans in (gold, found))
        self.spans[kind, "gold"] += len(wanted)
        self.spans[kind, "found"] += len(given)
        self.spans[kind, "right"] += len(wanted & given)

    def figures(self) -> dict[str, Any]:
        """Shares from 0 to 1; None where there was nothing to score."""
        families: Counter[tuple[str, str]] = Counter()
        for (gold, found), count in self.senses.items():
            families[gold.family, found.family] += count
        return {
            "relations": self.senses.total(),
            "span_f1": {
                kind: _f1(*(self.spans[kind, count] for count in ("right", "gold", "found")))
                for kind in SPAN_KINDS
            },
            "sense": _label_figures(self.senses),
            "family": _label_figures(families),
            "confusion": {
                gold.value: {found.value: self.senses[gold, found] for found in Sense}
                for gold in Sense
            },
        }


def score_parser(
    parse: Callable[[str], Parse],
    problems: Sequence[LabelledProblem],
    progress: Progress | None = None,
) -> dict[str, Tally]:
    tally = Tally()
    for done, problem in enumerate(problems, 1):
        try:
            found = parse(problem.question)
        except NeurosymError:  # A text that the parser refuses counts as all missed.
            found = Parse(problem.question, (), ())
        _score_parse(tally, problem, found)
        if progress:
            progress(done, len(problems))
    return {"raw_text": tally}


def score_tagger(
    tagger: DiscourseTagger, problems: Sequence[LabelledProblem], progress: Progress | None = None
) -> dict[str, Tally]:
    """As the paper does, in each relation's gold window; and on raw text."""
    windows, raw = Tally(), Tally()
    for done, problem in enumerate(problems, 1):
        text = problem.question
        tagged = tagger.read(text)
        _score_parse(raw, problem, tagged.parse())
        for gold in problem.relations:
            arg1, arg2, connective = tagged.window(gold.window)
            windows.add_spans("arg1", text, [gold.arg1], [arg1])
            windows.add_spans("arg2", text, [gold.arg2], [arg2])
            if gold.connective_is_known:
                windows.add_spans("connective", text, [gold.connective], [connective])
            windows.senses[gold.sense, tagged.sense(gold.arg1, gold.arg2)[0]] += 1
        if progress:
            progress(done, len(problems))
    return {"gold_windows": windows, "raw_text": raw}


def _score_parse(tally: Tally, problem: LabelledProblem, parse: Parse) -> None:
    text, golds = problem.question, problem.relations
    clauses = [(clause.start, clause.end) for clause in parse.clauses]
    if problem.is_complete:  # Otherwise a right span could have no gold one to match.
        firsts, seconds = ([getattr(r, arg) for r in parse.relations] for arg in ("arg1", "arg2"))
        tally.add_spans("arg1", text, [g.arg1 for g in golds], [clauses[at] for at in firsts])
        tally.add_spans("arg2", text, [g.arg2 for g in golds], [clauses[at] for at in seconds])
        if all(gold.connective_is_known for gold in golds):
            found = [(c.start, c.end) for r in parse.relations if (c := r.connective)]
            tally.add_spans("connective", text, [g.connective for g in golds], found)
    for gold in golds:
        tally.senses[gold.sense, _sense_at(gold, clauses, parse.relations)] += 1


def _sense_at(gold: PlacedRelation, clauses: list[Offsets], found: Sequence[Relation]) -> Sense:
    """The sense of the relation whose Arg-2 covers most of the gold Arg-2; Other if none does."""

    def overlap(relation: Relation) -> int:
        start, end = clauses[relation.arg2]
        return min(end, gold.arg2[1]) - max(start, gold.arg2[0])

    best = max(found, key=overlap, default=None)
    return best.sense if best and overlap(best) > 0 else Sense.OTHER


def _f1(right: int, gold: int, found: int) -> float | None:
    return 2 * right / (gold + found) if gold + found else None


def _label_figures(pairs: Counter[Any]) -> dict[str, float | None]:
    """Macro-F1 is the mean over the labels that are either gold or predicted."""
    gold: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for (wanted, given), count in pairs.items():
        gold[wanted] += count
        found[given] += count
    labels = gold + found
    if not labels:
        return {"accuracy": None, "macro_f1": None}
    return {
        "accuracy": sum(pairs[label, label] for label in labels) / gold.total(),
        "macro_f1": sum(2 * pairs[name, name] / labels[name] for name in labels) / len(labels),
    }
