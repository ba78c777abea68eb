"""How many touches five Guided rounds to five players take on a phone. `-s` prints them."""

from random import Random
from statistics import mean

import pytest

from tests.browser.microphone import ScriptedMicrophone
from tests.browser.seat.guided_trainee import answer_to, count_touches, deal_to_the_end
from tests.browser.seat_page import SeatPage
from trainer.seat.dealing import Mode
from trainer.seat.options import Options
from trainer.shifts import service

SEEDS = range(3)


@pytest.mark.long
@pytest.mark.parametrize(("has_voice", "most"), [(False, 360), (True, 180)])
def test_five_rounds_take_few_touches(new_page, monkeypatch, alice, make_rule_set, has_voice, most):
    version = make_rule_set().current

    def touches_in(random):
        monkeypatch.setattr(service, "Random", lambda: random)
        shift = service.start(alice.pk, version, Mode.GUIDED, Options(players=5, rounds=5))
        page = new_page(390, 844, user=alice, touch=True)
        page.emulate_media(reduced_motion="reduce")
        touches, microphone = count_touches(page), ScriptedMicrophone(page, monkeypatch)
        seat = SeatPage(page, version.house).open(f"/trainer/shifts/{shift.pk}/")
        if has_voice:
            microphone.switch_on()
        deal_to_the_end(seat, lambda words: microphone.say(answer_to(seat.house, words)))
        shift.refresh_from_db()
        assert (shift.summary["percent"], shift.summary["rounds_finished"]) == (100, 5)
        count = touches()
        page.close()
        return count

    counts = [touches_in(Random(seed)) for seed in SEEDS]
    print(f"Touches {'with' if has_voice else 'without'} voice: {counts}")
    assert mean(counts) <= most
