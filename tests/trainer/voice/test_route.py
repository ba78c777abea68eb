import pytest
from django.urls import reverse

from tests.voices import needs_voice, said


@pytest.fixture
def send(alice, sign_in):
    client = sign_in(alice)

    def send(clip, rules=""):
        return client.post(f"{reverse('trainer:hear')}?rules={rules}", clip, "audio/wav")

    return send


@needs_voice
def test_totals_calls_and_amounts_are_heard_and_other_talk_is_not(send):
    nothing = {"heard": None, "total": None, "call": None, "amounts": []}
    expected = {
        "seventeen": {"heard": "17", "total": "17", "amounts": ["17"]},
        "seven or seventeen": {"heard": "7/17", "total": "7/17"},
        "no more bets please": {"heard": "No more bets", "call": "no_more_bets"},
        "twenty two, push": {"heard": "Twenty-two, push", "call": "dealer_pushes"},
        "seven fifty": {"heard": "7.50", "amounts": ["7.50", "750"]},
        "seventeen people came to the class": {},
    }
    heard = {text: send(said(text)).json() for text in expected}
    assert heard == {text: nothing | answer for text, answer in expected.items()}
