import pytest

TRAINING_EXAMPLES = ("neurosym.recipes.train", "neurosym.training.run.prepare")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A docstring's example cannot carry a mark of its own."""
    for item in items:
        if item.name in TRAINING_EXAMPLES:
            item.add_marker(pytest.mark.slow)
