import pytest

from tables.lib.exports.csv_text import inert

RUN = ["=1+1", "+1", "-1", "-a", "@a", "＝1+1", " =1", "\tx", "\r=1", "\n=1", "=a\nb"]
NUMBERS = "007 00 1e5 12E3 1E+5 1.0 1.50 .5 1,000 5% $5 ¥500 (12) １００１ 123456789012"
DATES = "1-2 1/2 2024-01 2024-03-31 31.3.24 MAR1 Sept2 1-Jan 3:2 9am R5.4.1 4月1日 9時"
OTHERS = [" 1001", "1 1/2", "2024-03-31 9:00", "May 5, 2024", "true", "FALSE", "#N/A", "#DIV/0!"]
KEPT = "0 1001 12345678901 1001A E1001 A-1 12AB 123-456 090-1234-5678 #42 _a 1a@b.jp May 山田"


@pytest.mark.parametrize("text", [*RUN, *NUMBERS.split(), *DATES.split(), *OTHERS])
def test_what_a_spreadsheet_would_run_or_alter_is_guarded(text):
    assert inert(text) == f"'{text}"


@pytest.mark.parametrize("text", [*KEPT.split(), "", "3:2 table", "2期生", "'t Hooft", "10♠ 7♥"])
def test_all_else_is_left_as_it_is(text):
    assert inert(text) == text
