import hashlib

import pytest

from neurosym.parsers.neural.fingerprints import fingerprint


def test_blind_to_case_spacing_and_punctuation():
    assert fingerprint("Bo 's cat ate 7.0 fish . 3 left ?") == fingerprint(
        "bo’s CAT ate 7 fish.3 left"
    )


@pytest.mark.parametrize(
    "other", ["add 1 and 24", "add 12 and -4", "add 1.2 and 4", "add 120 and 4"]
)
def test_not_blind_to_numbers(other):
    assert fingerprint(other) != fingerprint("add 12 and 4")


def test_stored_fingerprints_stay_valid():
    assert fingerprint("Add 2.50!") == hashlib.sha256(b"add<2.5>").hexdigest()[:12]
