import re
from pathlib import Path

import pytest

NOTEBOOK = Path(__file__).parents[2] / "examples" / "tour.ipynb"


@pytest.mark.slow
def test_the_example_notebook_solves_draws_trains_and_scores():
    nbclient = pytest.importorskip("nbclient", reason="needs the dev extra")
    notebook = pytest.importorskip("nbformat").read(NOTEBOOK, as_version=4)
    nbclient.execute(notebook, startup_timeout=180)
    shown = {
        cell.id: output.data
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.output_type == "execute_result"
    }
    assert "168 bolts" in shown["table"]["text/html"]
    assert shown["what-if"]["text/plain"] == "'31 shells'"
    assert shown["training"]["text/plain"] == "True"
    scores = re.findall(r"(shipped|tuned) +4 +([\d.]+)", shown["scores"]["text/plain"])
    assert [name for name, accuracy in scores if float(accuracy) >= 0.5] == ["shipped", "tuned"]
    assert '<b class="ns-number" tabindex="-1" data-links="q0">' in shown["solution"]["text/html"]
    assert '<b class="ns-number">17</b>' in shown["parse"]["text/html"]
    assert "hens + goats = 15" in shown["graph"]["image/svg+xml"]
    assert "MISSING" in shown["missing"]["text/html"]
