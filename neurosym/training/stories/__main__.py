"""Checks story files, and shows sample problems from them."""

from __future__ import annotations

import argparse
import random
import sys
from pathlib import Path

from neurosym.errors import NeurosymError
from neurosym.training.stories.checker import check_story, solve_told
from neurosym.training.stories.reader import Story, read_stories
from neurosym.training.stories.teller import tell


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m neurosym.training.stories")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N problems")
    args = parser.parse_args(argv)
    sound: list[Story] = []
    faulty = 0
    for path in args.files:
        try:
            stories = read_stories(path.read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeError) as error:
            parser.error(f"cannot read {path}: {error}")
        for story in stories:
            faults = check_story(story)
            for fault in faults:
                print(f"{path.name}:{story.line_number}: {fault}")
            faulty += bool(faults)
            sound += [] if faults else [story]
    rng = random.Random()
    for story in rng.choices(sound, k=args.show) if sound else []:
        try:
            told = tell(story, rng.choice(story.questions), rng)
            print(f"\n{told.wording.text}\n=> {told.answer}\n{solve_told(told).graph}")
        except NeurosymError as error:
            print(f"\nline {story.line_number}: {error}")
    print(f"\n{len(sound)} sound stories, {faulty} faulty")
    return int(bool(faulty))


if __name__ == "__main__":
    sys.exit(main())
