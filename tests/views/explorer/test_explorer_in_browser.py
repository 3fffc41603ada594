import json
import socket
import threading

import pytest

from neurosym.datasets.reader import read_problems
from neurosym.training.alignment.derivations import derive

uvicorn = pytest.importorskip("uvicorn", reason="needs the serve extra")
explorer = pytest.importorskip("neurosym.views.explorer.app", reason="needs the serve extra")
expect = pytest.importorskip("playwright.sync_api", reason="needs the dev extra").expect

pytestmark = pytest.mark.slow

MENDED = "had = 12\npears = 5\nCombine.PartWhole(parts=[had, pears], whole=fruit)\nask fruit"
SHARING = "Six friends share 84 cards equally. How many does each get?"
BUYING = "Pens cost 7 cents each. What do 13 pens cost?"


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


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name).first.click()


def correct(page, text, notation, answer):
    page.fill("#text", text)
    page.keyboard.press("Enter")
    expect(page.locator("#stale")).to_be_hidden()
    page.fill("#notation", notation)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#note")).to_contain_text(f"Answer: {answer} (solved). Kept")


def downloaded(page, folder):
    with page.expect_download() as download:
        press(page, "Download corrections")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def pairs(path):
    return [(problem.question, problem.answer) for problem in read_problems(path)]


def test_mend_a_reading_and_download_it(solved, solutions, tmp_path):
    solved.fill("#notation", MENDED)
    solved.keyboard.press("Control+Enter")
    expect(solved.locator(".ns-answer")).to_have_text("17")
    assert solved.locator(".ns-text .ns-unused").all_inner_texts() == ["3"]
    assert solved.input_value("#notation") == MENDED
    path = downloaded(solved, tmp_path)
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
    expect(solved.locator("#edit-fault")).to_contain_text("The solver is not answering")
    assert solved.input_value("#notation") == MENDED


def test_corrections_outlast_a_reload_and_back(solved, solutions, tmp_path):
    first = solutions["one step"].question
    correct(solved, first, MENDED, 17)
    correct(solved, SHARING, "ask 84/6", 14)
    correct(solved, BUYING, "ask 91", 91)
    expect(solved.locator("#advice")).to_contain_text("does not give the number 91")
    solved.fill("#notation", "ask 7 * ")  # Half typed, and never solved.
    solved.reload()
    expect(solved.locator("#notation")).to_have_value("ask 7 * ")
    expect(solved.locator("#kept .problem")).to_have_text([first, SHARING, BUYING])
    solved.go_back()
    expect(solved.locator(".ns-answer")).to_have_text("14")
    assert (solved.input_value("#text"), solved.input_value("#notation")) == (SHARING, "ask 84/6")
    assert solved.locator(".ns-text .ns-number").all_inner_texts() == ["Six", "84"]

    assert pairs(downloaded(solved, tmp_path)) == [(first, 17), (SHARING, 14)]
    expect(solved.locator("#download-note")).to_contain_text("1 correction cannot be learned from")
    expect(solved.locator("#kept .advice")).to_contain_text("line 1")

    press(solved, "Open", "#kept")
    expect(solved.locator("#notation")).to_have_value(MENDED)
    expect(solved.locator("#note")).to_contain_text("Kept")
    press(solved, "Remove")
    expect(solved.locator("#kept .problem")).to_have_text([SHARING, BUYING])
    press(solved, "Undo the removal")
    expect(solved.locator("#kept .problem")).to_have_text([first, SHARING, BUYING])


def test_a_stored_correction_of_version_1_opens(solved):
    entry = {"version": 1, "time": 1, "text": SHARING, "reading": 0, "typed": "ask 84 / 6"}
    item = [f"neurosym.correction:{SHARING}", json.dumps(entry)]
    solved.evaluate("item => localStorage.setItem(...item)", item)
    solved.reload()
    press(solved, "Open", "#kept")
    expect(solved.locator(".ns-answer")).to_have_text("14")


def test_editing_another_reading_keeps_the_first_edit(solved):
    solved.fill("#notation", MENDED)
    press(solved, "Runner-up 15")
    expect(solved.locator("#notation")).not_to_have_value(MENDED)
    solved.fill("#notation", "ask 12 * 3")
    for notation in (MENDED, "ask 12 * 3"):
        press(solved, "Back to my edit")
        expect(solved.locator("#notation")).to_have_value(notation)


def test_working_stays_with_the_words_that_it_was_written_for(solved, solutions, tmp_path):
    solved.fill("#notation", MENDED)
    solved.fill("#text", SHARING)
    expect(solved.locator("#notation")).to_be_disabled()
    assert pairs(downloaded(solved, tmp_path)) == [(solutions["one step"].question, 17)]
    press(solved, "Put the words back")
    expect(solved.locator("#notation")).to_be_enabled()
    assert solved.input_value("#text") == solutions["one step"].question


def test_a_full_store_is_reported_and_the_work_can_still_be_downloaded(solved, tmp_path):
    solved.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    solved.fill("#notation", MENDED)
    expect(solved.locator("#storage-fault")).to_be_visible()
    assert [answer for _, answer in pairs(downloaded(solved, tmp_path))] == [17]


def test_a_file_is_gone_through_with_the_doubtful_first(solved, solutions, tmp_path):
    sure, disputed = solutions["one step"].question, solutions["list"].question
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(f'question,answer\n"{sure}",9\n"{SHARING}",\n"{disputed}",54\n')
    solved.set_input_files("#file", sheet)
    expect(solved.locator("#queue-note")).to_have_text("sheet.csv: 3 problems, 2 in doubt.")
    expect(solved.locator("#queued .problem")).to_have_text([disputed, SHARING, sure])
    press(solved, "Next problem")
    expect(solved.locator(".ns-answer")).to_have_text("55")
    press(solved, "Keep as right")
    expect(solved.locator("#kept .problem")).to_have_text([disputed])
    solved.reload()
    press(solved, "Next problem (2 left)")
    expect(solved.locator("#text")).to_have_value(SHARING)


def test_at_phone_width_all_fits_and_can_be_pressed(solved, solutions):
    solved.set_viewport_size({"width": 360, "height": 700})
    wide = "Combine.PartWhole(parts=[4, 12, 7, 20, 9, 15, 3, 30, 200, 16], whole=all); ask all"
    correct(solved, solutions["eight steps"].question, wide, 316)
    solved.reload()
    expect(solved.locator("#note")).to_contain_text("Kept")
    assert solved.evaluate("document.documentElement.scrollWidth") == 360
    overflow = "e => Math.max(e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight)"
    assert solved.locator(".ns-figure").evaluate(overflow) == 0
    assert solved.locator("#notation").evaluate(overflow) == 0
    controls = solved.locator("button:visible, summary:visible, .ns-tabs label, .ns-zoom").all()
    assert len(controls) > 10
    assert min(control.bounding_box()["height"] for control in controls) >= 44
    solved.get_by_label("Show at full size").check()
    assert solved.locator(".ns-figure").evaluate(overflow) > 0
