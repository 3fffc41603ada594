import pytest

from neurosym.errors import NeurosymError
from neurosym.training.config import make_recipe
from neurosym.training.output import CHECKPOINT, prepare_output


@pytest.fixture
def resume(tmp_path):
    """Prepares the folder of a finished run again, with these settings."""

    def prepare(**settings):
        recipe = make_recipe({"sources": [{"path": "train.jsonl"}], **settings})
        prepare_output(tmp_path / "model", recipe, tmp_path)

    (tmp_path / "train.jsonl").write_text("first")
    prepare()
    for name in (CHECKPOINT, "config.json"):
        (tmp_path / "model" / name).touch()
    return prepare


def test_a_run_may_be_lengthened_but_not_changed(resume):
    resume(epochs=20, threshold=0.9)
    with pytest.raises(NeurosymError, match="other settings or data"):
        resume(width=64)


def test_new_data_is_not_passed_over_by_a_finished_run(resume, tmp_path):
    (tmp_path / "train.jsonl").write_text("second")
    with pytest.raises(NeurosymError, match="other settings or data"):
        resume()
    resume(epochs=11, decay=0.2)


def test_an_unknown_accelerator_is_named(resume):
    with pytest.raises(NeurosymError, match="'accelerator' cannot be 'GPU'.*'auto', 'cpu'"):
        resume(accelerator="GPU")
