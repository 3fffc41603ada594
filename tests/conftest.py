import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("NEUROSYM_SHARED", Path(__file__).parents[2] / "shared"))


def shared_folder(name):
    folder = SHARED / name
    if not folder.is_dir():
        pytest.skip(f"needs a '{name}' folder; set NEUROSYM_SHARED to the folder that holds it")
    return folder


@pytest.fixture(scope="session")
def data_dir():
    return shared_folder("data")


@pytest.fixture(scope="session")
def cases_dir():
    return shared_folder("cases")
