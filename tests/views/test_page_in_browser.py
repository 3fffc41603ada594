from dataclasses import replace

import pytest

from neurosym import views
from neurosym.solvers.exact.graph_solver import solve_graph

pytestmark = pytest.mark.slow

# Every label against every other, against each box but its own, and against its own box's edge.
FAULTS_OF_LAYOUT = """() => {
  const faults = [], box = (element) => element.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2.5;
  const labels = [...document.querySelectorAll(".ns-drawing text")];
  for (const label of labels) {
    for (const other of labels)
      if (other !== label && meet(box(label), box(other))) faults.push(label.textContent);
    for (const shape of document.querySelectorAll(".ns-drawing .ns-box .ns-shape")) {
      const [inner, outer] = [box(label), box(shape)];
      const spills = inner.left < outer.left || inner.right > outer.right;
      if (shape.parentNode === label.parentNode ? spills : meet(inner, outer))
        faults.push(label.textContent);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return labels.length ? faults : ["nothing is drawn"];
}"""
LOWEST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  return Math.min(...[...document.querySelectorAll(".ns-box text:not(.ns-badge)")].map((text) => {
    const shape = text.parentNode.querySelector(".ns-shape");
    const [a, b] = [text, shape].map((element) => light(getComputedStyle(element).fill));
    return Math.max(a / b, b / a);
  }));
}"""


def lit(page, part):
    return [" ".join(text.split()) for text in page.locator(f"{part}.ns-lit").all_text_contents()]


def test_every_kind_of_problem_is_legible_at_every_width(page, solutions):
    for name, solution in solutions.items():
        page.set_content(views.to_html(solution))
        page.add_style_tag(content='.ns-graph { font-family: "DejaVu Sans", Verdana }')  # widest
        for width, scheme in ((1280, "light"), (360, "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(FAULTS_OF_LAYOUT) == [], (name, width)
            assert page.evaluate(LOWEST_CONTRAST) >= 4.5, (name, scheme)


def test_pointing_lights_up_both_ways(page, solutions):
    page.set_content(views.to_html(solutions["one step"]))
    page.hover(".ns-drawing .ns-box[data-kind=change]")
    assert lit(page, ".ns-clause") == ["Then he ate 3 apples. Change.Decrease"]
    assert "12 − 3 = 9" in lit(page, ".ns-step")[0]
    page.locator(".ns-drawing .ns-box[data-kind=given]").first.hover()
    assert (lit(page, ".ns-number"), lit(page, ".ns-clause")) == (["12"], [])
    page.locator(".ns-problem .ns-clause .ns-number").nth(1).hover()
    assert lit(page, ".ns-box") == ["ate, 3, given 3 ate"]
    page.hover("h1")
    assert lit(page, "") == []


def test_words_out_of_sight_are_shown_beside_the_graph(page, solutions):
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_content(views.to_html(solutions["eight steps"]))
    page.hover(".ns-box[data-kind=equalize]")
    assert page.inner_text(".ns-peek").strip() == "A school wants 200 rolls."


def test_the_keyboard_reaches_everything(page, solutions):
    page.set_content(views.to_html(solutions["one step"]))

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "ArrowDown")
    assert lit(page, ".ns-box") == ["had, 12, given 12 had"]
    press("Tab", "End")
    assert lit(page, ".ns-clause")[-1] == "How many apples are left?"
    press("Tab", "Tab", "ArrowRight", "ArrowRight", "ArrowRight")
    assert page.locator(".ns-panel:visible").all_inner_texts() == ["12 3 [OP_SUB]"]
    assert not page.is_visible(".ns-runner-up .ns-graph")
    press("Tab", "Tab", "Enter")
    assert "12 + 3 = 15" in page.text_content(".ns-runner-up .ns-graph:visible")


def test_a_form_that_the_graph_lacks_says_why(page):
    page.set_content(views.to_html(solve_graph("a + b = 3; ask a")))
    page.get_by_label("DMath tree").check()
    assert page.inner_text(".ns-panel:visible").startswith("This graph has no such form: ")


@pytest.mark.parametrize("draw", [views.to_html, lambda solution: solution._repr_html_()])
def test_text_stays_text(page, read, draw):
    words = """</title></pre></script><img id="stray" src=x>' {{ 7 * 7 }} &amp;"""
    solution = read(f"{words} had 2. |Who?", f"ask “{words}”")
    page.set_content(draw(replace(solution, reason=words, alternatives=(solution,))))
    assert page.locator("#stray").count() == 0
    assert page.inner_text(".ns-answer") == page.inner_text(".ns-reason") == words
    assert page.inner_text(".ns-problem .ns-words").startswith(words)


def test_views_in_one_notebook_keep_to_themselves(page, solutions):
    page.set_content("<h2 id='own'>Notes</h2>" + solutions["simultaneous"]._repr_html_() * 2)
    page.locator(".ns-box[data-kind=compare]").first.hover()
    assert len(lit(page, ".ns-clause")) == 1
    page.get_by_label("Python").first.check()
    assert page.locator(".ns-panel:visible").all_inner_texts()[1].startswith("total = 32")
    assert page.evaluate("getComputedStyle(own).textTransform") == "none"
