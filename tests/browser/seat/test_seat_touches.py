"""How many touches five Guided rounds to five players take on a phone. `-s` prints them."""

from random import Random

import pytest

from tests.browser.microphone import ScriptedMicrophone
from tests.browser.seat.guided_trainee import answer_to, count_touches, deal_to_the_end
from tests.browser.seat_page import SeatPage
from trainer.seat.dealing import Mode
from trainer.seat.options import Options
from trainer.shifts import service


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("way", "most"), [("tapped", 360), ("aloud", 180)])
def test_five_rounds_take_few_touches(new_page, monkeypatch, alice, make_rule_set, way, most, seed):
    version, random = make_rule_set().current, Random(seed)
    monkeypatch.setattr(service, "Random", lambda: random)
    shift = service.start(alice.pk, version, Mode.GUIDED, Options(players=5, rounds=5))
    page = new_page(390, 844, user=alice, touch=True)
    page.emulate_media(reduced_motion="reduce")
    touches, microphone = count_touches(page), ScriptedMicrophone(page, monkeypatch)
    seat = SeatPage(page, version.house).open(f"/trainer/shifts/{shift.pk}/")
    if way == "aloud":
        microphone.switch_on()
    deal_to_the_end(seat, lambda words: microphone.say(answer_to(seat.house, words)))
    shift.refresh_from_db()
    assert (shift.summary["percent"], shift.summary["rounds_finished"]) == (100, 5)
    print(f"Seed {seed}, {way}: {touches()} touches")
    assert touches() <= most
