from fractions import Fraction

import pytest

from neurosym.errors import LimitError, NeurosymError
from neurosym.ir.schemas import Domain
from neurosym.ir.values import as_value, format_readable, to_float


@pytest.mark.parametrize(
    ("value", "text"),
    [("-1/20", "-0.05"), ("399/100", "3.99"), ("100", "100"), ("2/3", "2/3"), ("1/8192", "1/8192")],
)
def test_short_decimals_read_as_decimals(value, text):
    assert format_readable(Fraction(value)) == text


@pytest.mark.parametrize("bad", [True, None, float("nan"), float("inf"), [[1]], {}])
def test_what_is_no_value_is_refused(bad):
    with pytest.raises(NeurosymError, match="not a value"):
        as_value(bad)


def test_huge_numbers():
    assert to_float(Fraction(10**400)) is None
    with pytest.raises(LimitError):
        as_value(10**4000)


def test_domains_meet_where_both_admit():
    samples = [Fraction(n, 2) for n in range(-3, 4)]
    for a in Domain:
        for b in Domain:
            both = [x for x in samples if a.admits(x) and b.admits(x)]
            assert [x for x in samples if a.meet(b).admits(x)] == both
