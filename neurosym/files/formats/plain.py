"""Plain text: a problem a line, or a problem a paragraph."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from neurosym.files.formats.record import Record
from neurosym.lang.files import conventions_of
from neurosym.lang.registry import language_of


def has_paragraphs(head: list[str]) -> bool:
    """Whether blank lines part the problems, rather than lie among one-line problems."""
    lines = "".join(head).strip().split("\n")
    lines = [line.strip() for line in lines]
    if all(lines):
        return False
    endings = [_ends_a_problem(line, after) for line, after in pairwise(lines) if line and after]
    return 2 * sum(endings) <= len(endings)


def _ends_a_problem(line: str, after: str) -> bool:
    is_wrapped = conventions_of(line).is_wrapped(line, after)
    return not is_wrapped and language_of(line).asks_something(line.lower())


def read_lines(lines: Iterator[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield Record(number, {name: line.strip()})


def read_paragraphs(lines: Iterator[str], name: str) -> Iterator[Record]:
    for filled, group in groupby(enumerate(lines, 1), key=lambda pair: bool(pair[1].strip())):
        if filled:
            block = list(group)
            yield Record(block[0][0], {name: " ".join(line.strip() for _, line in block)})
