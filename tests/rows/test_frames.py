import pytest

import neurosym
from neurosym.rows.frames import questions_of

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

TEXTS = ["Tom had 12 apples and ate 3. How many are left?", None, "What is 6 times 7?"]
COLUMNS = {"id": [1, 2, 3], "Problem": TEXTS}


def dataset():
    return pytest.importorskip("datasets").Dataset.from_dict(COLUMNS)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.DataFrame(COLUMNS, index=[7, 8, 9]),
        lambda: pd.DataFrame(COLUMNS).convert_dtypes(),
        lambda: pd.Series(TEXTS),
        lambda: pl.DataFrame(COLUMNS),
        lambda: pl.Series(TEXTS),
        lambda: COLUMNS,
        lambda: [{"question": text} for text in TEXTS],
        pytest.param(dataset, marks=pytest.mark.slow),
        pytest.param(lambda: dataset().with_format("pandas"), marks=pytest.mark.slow),
        pytest.param(lambda: dataset().to_iterable_dataset(), marks=pytest.mark.slow),
    ],
)
def test_each_row_gives_one_text(make):
    assert list(questions_of(make())) == [TEXTS[0], "", TEXTS[2]]


def test_results_go_back_into_the_frame():
    frame = pd.DataFrame(COLUMNS, index=[7, 8, 9])
    results = pd.DataFrame([s.to_dict() for s in neurosym.solve_many(frame)], index=frame.index)
    assert frame.join(results).value.fillna(-1).to_dict() == {7: 9, 8: -1, 9: 42}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (pd.DataFrame({"story": TEXTS}), "found 'story'.*column alone"),
        (pd.DataFrame({"question": TEXTS, "text": TEXTS}), "could each be"),
        (pd.DataFrame([["a", "b"]], columns=["question"] * 2), "same name"),
        ({"first": TEXTS[0]}, "a list for each column"),
    ],
)
def test_names_are_never_solved_in_place_of_rows(table, cause):
    with pytest.raises(neurosym.NeurosymError, match=cause):
        neurosym.solve_many(table)
