from pathlib import Path

import pytest

NOTEBOOK = Path(__file__).parents[2] / "examples" / "tour.ipynb"


@pytest.mark.slow
def test_the_example_notebook_runs_and_draws():
    nbclient = pytest.importorskip("nbclient", reason="needs the dev extra")
    notebook = pytest.importorskip("nbformat").read(NOTEBOOK, as_version=4)
    nbclient.execute(notebook, startup_timeout=180)
    shown = {cell.id: cell.outputs[-1].data for cell in notebook.cells if cell.get("outputs")}
    assert '<b class="ns-number" tabindex="-1" data-links="q0">' in shown["solution"]["text/html"]
    assert '<b class="ns-number">17</b>' in shown["parse"]["text/html"]
    assert "hens + goats = 15" in shown["graph"]["image/svg+xml"]
    assert "MISSING" in shown["missing"]["text/html"]
