"""Plain text: finds where one problem ends and the next begins."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from neurosym.files.formats.lines import Line
from neurosym.rows.record import Record

_LINES_TO_JUDGE_BY = 200
_LONGEST_PROBLEM = 60


def read_lines(texts: Iterator[str], name: str) -> Iterator[Record]:
    return (_record([line], name) for line in _filled(texts))


def read_paragraphs(texts: Iterator[str], name: str) -> Iterator[Record]:
    for _, lines in groupby(_filled(texts), key=lambda line: line.paragraph):
        yield _record(list(lines), name)


def read_sheet(texts: Iterator[str], name: str) -> Iterator[Record]:
    """Problems in any mix of lines, paragraphs and numbered lists. A heading is a row too."""
    lines = _filled(texts)
    head = list(islice(lines, _LINES_TO_JUDGE_BY))
    by_line, lines = _is_a_problem_a_line(head), chain(head, lines)
    ahead = deque(islice(lines, _LONGEST_PROBLEM))
    problem: list[Line] = []
    while ahead:
        if problem and (len(problem) == _LONGEST_PROBLEM or not _goes_on(problem, ahead, by_line)):
            yield _record(problem, name)
            problem = []
        problem.append(ahead.popleft())
        ahead.extend(islice(lines, 1))
    if problem:
        yield _record(problem, name)


def _filled(texts: Iterator[str]) -> Iterator[Line]:
    paragraph = 0
    for number, text in enumerate(texts, 1):
        # A word processor also ends lines with form feeds and the like.
        for piece in text.splitlines():
            if piece := piece.strip().strip("\ufeff\u200b"):
                yield Line(piece, number, paragraph)
            else:
                paragraph += 1


def _record(lines: Sequence[Line], name: str) -> Record:
    """Prose is joined up. Options, parts and tables keep their lines, which the solver reads."""
    text = lines[0].text
    for last, line in pairwise(lines):
        is_laid_out = line.label or line.is_cell or last.is_cell or last.is_short and not last.ends
        text += ("\n" if is_laid_out and not last.wraps_into(line) else " ") + line.text
    return Record(lines[0].number, {name: text})


def _is_a_problem_a_line(head: list[Line]) -> bool:
    if not head or head[0].paragraph == head[-1].paragraph:
        return True
    endings = [
        _are_two_problems(last, line)
        for last, line in pairwise(head)
        if last.paragraph == line.paragraph and last.is_prose and line.is_prose
    ]
    return 2 * sum(endings) > len(endings)


def _are_two_problems(last: Line, line: Line) -> bool:
    has_asked = last.closes or (last.asks and line.asks and not line.ends)
    is_new = line.is_whole or not (line.has_pronoun or (line.is_short and not line.amounts))
    return has_asked and is_new and not last.wraps_into(line)


def _goes_on(problem: list[Line], ahead: Sequence[Line], by_line: bool) -> bool:
    """Whether the first line `ahead` belongs to the problem."""
    first, last, line = problem[0], problem[-1], ahead[0]
    by_line = by_line and not first.label
    is_apart = line.paragraph != last.paragraph
    has_asked = any(one.asks if by_line or is_apart else one.closes for one in problem)
    if first.is_title and len(problem) == 1:
        return not is_apart and (line.is_cell or last.wraps_into(line))
    if line.label:
        # Options and parts come as a list. What stands alone after a gap opens with a label.
        is_alone = len(ahead) > 1 and line.wraps_into(ahead[1]) and line.amounts > 1
        return not (is_apart and has_asked and is_alone) and _is_part(line, problem, has_asked)
    if line.is_instruction:
        return True
    if is_apart:
        leads_in = first.label or last.is_cell or last.text.endswith(":")
        is_awaited = line.is_cell or (line.closes and not line.amounts)
        return not has_asked and not line.is_title and bool(leads_in or is_awaited)
    if last.wraps_into(line):
        return not (by_line and has_asked and line.is_whole)
    if not by_line and not (has_asked and _may_end(problem, line)):
        return not (has_asked and line.is_title and last.ends)
    if line.is_title:
        return not has_asked

    coming = _up_to_a_question(ahead)
    if not has_asked:
        is_awaited = bool(coming) and (last.is_cell or line.is_cell or not coming[-1].is_whole)
        return is_awaited or line.refers_back or last.text.endswith(":")
    if line.is_cell:  # A table serves the next question, unless this one has no numbers yet.
        return not coming or not any(one.amounts for one in problem)
    is_past_options = last is not first and last.label and (last.ends or last.is_short)
    return not by_line and not is_past_options and _is_follow_up(coming)


def _may_end(problem: list[Line], after: Line) -> bool:
    """Within wrapped prose, a sentence may end with its line by chance."""
    last = problem[-1]
    if last.text.endswith("?") or (len(problem) > 1 and not last.is_prose):
        return True
    return last.closes and all(line.ends or not line.is_prose for line in [*problem[:-1], after])


def _is_part(line: Line, problem: list[Line], has_asked: bool) -> bool:
    """Whether a numbered or lettered line is an option or a part, and not the next problem."""
    first, last = problem[0], problem[-1]
    has_others = any(one.style == line.style for one in problem[1:])
    has_amounts = any(one.amounts for one in problem)
    if line.ordinal is None:
        is_in_a_list = line.has_story and not has_others and (has_asked or not has_amounts)
        return line.style != first.style and not (is_in_a_list and "?" in line.text)
    is_next = line.ordinal == 1 or (has_others and line.ordinal - 1 == last.ordinal)
    if has_asked and (line.is_bare_value or line.has_next_label):
        return is_next
    if line.text.startswith("(") and line.style != first.style:
        is_a_story = has_amounts and not has_asked and not line.has_story
        return has_others or first.ordinal is not None or is_a_story
    # A wrapped sentence may leave its last number at the start of a line.
    is_cut = not (last.closes or last.ends or last.is_short) and last.paragraph == line.paragraph
    return is_cut and line.ordinal not in (1, (first.ordinal or 0) + 1)


def _up_to_a_question(ahead: Sequence[Line]) -> list[Line]:
    """The coming lines as far as one that asks; none, if the paragraph or the item ends first."""
    for count, line in enumerate(ahead, 1):
        if line.paragraph != ahead[0].paragraph or line.ordinal is not None:
            break
        if line.closes and not line.is_instruction:
            return list(islice(ahead, count))
    return []


def _is_follow_up(coming: list[Line]) -> bool:
    amounts = sum(line.amounts for line in coming)
    if not amounts or (coming[0].refers_back and not coming[0].has_story):
        return True
    return amounts == 1 and coming[0].has_pronoun
