import pytest

from tables.lib.amounts import display_amount, read_typed_amount


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("25", 2500),
        (" 7.5 ", 750),
        (".5", 50),
        ("1,000", 100_000),
        ("1,234,567.89", 123_456_789),
        ("１，０００．５", 100_050),
        ("７。５", 750),
        ("ー５", -500),
        ("−5", -500),
        *((junk, None) for junk in ("", ".", "-", "7,5", "0,500", "1,00", "1.000", "1 000", "1e3")),
        ("²", None),
        ("5①", None),
    ],
)
def test_typed_amounts(typed, amount):
    assert read_typed_amount(typed) == amount


@pytest.mark.parametrize("amount", [0, 5, 750, -50, 100_000, 10**16 + 1])
def test_what_is_displayed_can_be_typed_back(amount):
    assert read_typed_amount(display_amount(amount, signed=True)) == amount
