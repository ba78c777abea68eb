import pytest

from tests.pages import words


@pytest.mark.parametrize(
    ("currency", "shown"), [("¥", "¥{}"), ("HK$", "HK${}"), ("円", "{}円"), ("kr", "{} kr")]
)
def test_amounts_carry_the_sign(learner_under, currency, shown):
    learner = learner_under(currency=currency)
    attempt = learner.ask({"25": 1})
    assert f"Round down to a multiple of {shown.format('0.50')}." in words(learner.page())
    page = words(learner.type(attempt, "62.50"))
    assert f"The answer: {shown.format('37.50')} Yours: {shown.format('62.50')}" in page
    assert f"1 chip of {shown.format(25)}" in page


@pytest.mark.parametrize(
    ("currency", "typed", "is_right"),
    [
        *(("¥", typed, True) for typed in ["150", "¥150", "￥１５０", "\\150", "150円"]),
        ("$", "＄ 150", True),
        ("kr", "150 KR", True),
        ("¥", "$150", None),
        ("¥", "1¥50", None),
        ("¥", "¥", None),
        ("", "$150", True),
    ],
)
def test_an_answer_may_have_the_sign_of_the_house(learner_under, currency, typed, is_right):
    learner = learner_under(currency=currency)
    attempt = learner.ask({"100": 1})
    assert learner.type(attempt, typed).status_code == 200
    assert attempt.is_right is is_right
