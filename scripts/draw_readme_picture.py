"""Solves a problem with the shipped model, and photographs its page for the README.

Needs the dev extra, and Chromium on PATH or in NEUROSYM_BROWSER. The page uses the Inter font
where that is installed.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import neurosym
from neurosym.views import to_html

PROBLEM = (
    "Omar had 20 stamps and 7 coins. Then he gave 6 stamps to his sister. "
    "Now Lena has 3 times as many stamps as Omar has left. How many stamps does Lena have?"
)
ANSWER = "42"
IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default=PROBLEM, help="another problem")
    parser.add_argument("--answer", default=ANSWER, help="its right answer")
    args = parser.parse_args()
    solution = neurosym.solve(args.text)
    if solution.to_dict()["answer"] != args.answer:
        sys.exit(f"The model misreads the problem, so nothing was drawn:\n{solution.explain()}")
    chromium = shutil.which(os.environ.get("NEUROSYM_BROWSER", "chromium"))
    if chromium is None:
        sys.exit("Install Chromium, or set NEUROSYM_BROWSER to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 900}, device_scale_factor=1.5)
        page.set_content(to_html(solution))
        page.add_style_tag(content="h1, .ns-view > section { display: none }")
        page.add_style_tag(content=".ns-columns { grid-template-columns: 3fr 2fr !important }")
        page.locator(".ns-drawing .ns-box:has(circle)").first.hover()
        for scheme, name in (("light", "solution.png"), ("dark", "solution-dark.png")):
            page.emulate_media(color_scheme=scheme)
            page.locator("body").screenshot(path=IMAGES / name)
            print(f"Wrote {IMAGES / name} ({solution.status})")
        browser.close()


if __name__ == "__main__":
    main()
