import json
import socket
import threading

import pytest

from neurosym.datasets.reader import read_problems
from neurosym.training.alignment.derivations import derive

uvicorn = pytest.importorskip("uvicorn", reason="needs the serve extra")
explorer = pytest.importorskip("neurosym.views.explorer.app", reason="needs the serve extra")
expect = pytest.importorskip("playwright.sync_api", reason="needs the dev extra").expect

MENDED = "had = 12\npears = 5\nCombine.PartWhole(parts=[had, pears], whole=fruit)\nask fruit"


@pytest.fixture(scope="module")
def address(solver):
    server = uvicorn.Server(uvicorn.Config(explorer.create_app(solver), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture
def solved(page, address, solutions):
    page.goto(address)
    page.get_by_label("Word problem").fill(solutions["one step"].question)
    page.keyboard.press("Enter")
    expect(page.locator(".ns-answer")).to_have_text("9")
    return page


def test_mend_a_reading_and_download_it(solved, solutions, tmp_path):
    solved.fill("#notation", MENDED)
    solved.keyboard.press("Control+Enter")
    expect(solved.locator(".ns-answer")).to_have_text("17")
    assert solved.locator(".ns-text .ns-unused").all_inner_texts() == ["3"]
    assert solved.input_value("#notation") == MENDED
    with solved.expect_download() as download:
        solved.get_by_role("button", name="Download example").press("Enter")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert json.loads(path.read_text())["graph"] == MENDED
    [problem] = read_problems(path)
    assert (problem.question, problem.answer) == (solutions["one step"].question, 17)
    assert [given.value for given in derive(problem)[0].asked.args] == [12, 5]


def test_a_mistake_shows_at_its_line_and_nothing_typed_is_lost(solved):
    typed = MENDED.replace("pears = 5", "pears = 5 @")
    solved.fill("#notation", typed)
    solved.get_by_role("button", name="Solve again").click()
    expect(solved.locator("#edit-fault")).to_contain_text("line 2, column 11")
    assert solved.inner_text("#gutter .ns-fault") == "2"
    assert solved.evaluate("document.activeElement.selectionStart") == typed.index("@")
    assert (solved.input_value("#notation"), solved.inner_text(".ns-answer")) == (typed, "9")

    solved.get_by_role("button", name="Runner-up 15").press("Enter")
    expect(solved.locator(".ns-answer")).to_have_text("15")
    assert "Change.Increase" in solved.input_value("#notation")
    expect(solved.get_by_role("button", name="Runner-up 15", pressed=True)).to_be_focused()
    solved.get_by_role("button", name="Back to my edit").click()
    expect(solved.locator("#edit-fault")).to_contain_text("line 2")
    assert solved.input_value("#notation") == typed


def test_a_text_with_no_reading_can_be_given_one_on_a_phone(solved):
    solved.set_viewport_size({"width": 360, "height": 700})
    solved.fill("#text", "<b>Double 4.</b>")
    solved.get_by_role("button", name="Solve", exact=True).click()
    expect(solved.locator(".ns-status")).to_contain_text("unsupported")
    assert solved.inner_text(".ns-words") == "<b>Double 4.</b>"
    solved.fill("#notation", "ask 4 * 2")
    solved.keyboard.press("Control+Enter")
    expect(solved.locator(".ns-answer")).to_have_text("8")
    assert solved.evaluate("document.documentElement.scrollWidth") == 360


def test_a_server_that_has_gone_is_reported(solved):
    solved.route("**/view", lambda route: route.abort())
    solved.fill("#notation", MENDED)
    solved.keyboard.press("Control+Enter")
    expect(solved.locator("#edit-fault")).to_contain_text("The server gave no answer")
    assert solved.input_value("#notation") == MENDED
