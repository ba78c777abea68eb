"""Calling it aloud in the seat, while the hands go on."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.microphone import (
    DOUBT,
    HEAR,
    Microphone,
    ScriptedMicrophone,
    Speakers,
    heard,
)
from tests.browser.seat.guided_trainee import answer_to, deal_to_the_end
from tests.browser.seat_page import SeatPage
from tests.trainer.seat.plans import move, plan_of
from tests.trainer.shifts.dealers import (
    HOUSE,
    mistakes_made,
    moves_made,
    right_moves,
    seated_at,
    turns,
)
from tests.voices import needs_voice
from trainer.seat.dealing import Mode, Verdict
from trainer.seat.moves import Verb


def two_hands(**more):
    """A soft 17 draws to 19 and wins, and a 12 draws and busts. The dealer has 18."""
    decisions = [(1, "hit"), (1, "stand"), (2, "hit")]
    return plan_of(HOUSE, "AS TH 8D 6H 2C TC 2S KD", {1: "35", 2: "10"}, *decisions, **more)


@pytest.fixture
def sit(new_page, monkeypatch, alice):
    def sit(verb, mode=Mode.PRACTICE, plan=None, *, is_real=False, **options):
        shift = seated_at(monkeypatch, alice, plan or two_hands(), verb, mode)
        page = new_page(390, 750, user=alice, touch=True, **options)
        microphone = Microphone(page) if is_real else ScriptedMicrophone(page, monkeypatch)
        seat = SeatPage(page, HOUSE).open(f"/trainer/shifts/{shift.pk}/")
        microphone.switch_on()
        return seat, shift, microphone

    return sit


def verdicts(seat, shift, count):
    seat.settle()
    return [turn.graded.judgement.verdict for turn in turns(shift)[-count:]]


@needs_voice
@pytest.mark.slow
def test_a_round_by_touch_and_voice_scores_100(sit):
    seat, shift, microphone = sit(Verb.CALL, Mode.GUIDED, is_real=True)
    deal_to_the_end(seat, microphone.say)
    shift.refresh_from_db()
    assert shift.summary["percent"] == 100
    aloud = [each.words for each in moves_made(shift) if each.is_spoken]
    assert aloud == ["place_your_bets", "no_more_bets", "7/17", "9/19", "12", "22", "18"]


@needs_voice
def test_a_wrong_total_said_aloud_is_caught_and_can_be_marked_misheard(sit):
    seat, shift, microphone = sit(Verb.ANNOUNCE, is_real=True)
    misheard = seat.control("make", "misheard")
    expect(misheard).to_be_hidden()
    microphone.say("sixteen")
    expect(seat.advice).to_contain_text("Announce 16 on spot 1")
    expect(seat.advice.get_by_text("Say 7 or 17")).to_be_visible()
    assert [wrong.mistake_class for wrong in mistakes_made(shift)] == ["call"]
    assert_accessible(seat.page)
    microphone.say("seven or seventeen")
    assert verdicts(seat, shift, 1) == [Verdict.PUT_RIGHT]
    seat.tap(misheard)
    expect(misheard).to_be_hidden()
    assert not mistakes_made(shift)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (heard("7/17", total="7/17"), [Verdict.RIGHT, Verdict.RIGHT]),
        (DOUBT, [Verdict.HELD_BACK]),
        (heard("16", total="16", amounts=["16"]), [Verdict.MISTAKE, Verdict.HELD_BACK]),
    ],
)
@pytest.mark.sample(1)
def test_a_touch_shows_at_once_and_waits_its_turn_behind_words(sit, answer, expected):
    seat, shift, microphone = sit(Verb.ANNOUNCE)
    page, before, clips = seat.page, len(turns(shift)), []
    page.route(HEAR, lambda route: clips.append(route))
    with page.expect_request(HEAR):
        microphone.start_saying(answer)
        seat.tap(seat.target("1:0"))
    expect(page.locator("#seat-flights .card")).to_have_count(1)
    assert len(turns(shift)) == before
    page.evaluate(
        "() => { const now = performance.now.bind(performance);"
        " performance.now = () => now() + 2500; }"
    )
    sent = []
    page.expose_function("noteSent", sent.append)
    page.evaluate(
        "() => { const keep = Storage.prototype.setItem; Storage.prototype.setItem ="
        " function (key, text) { noteSent(JSON.parse(text)); keep.call(this, key, text); }; }"
    )
    clips[0].fulfill(json=answer)
    assert verdicts(seat, shift, len(expected)) == expected
    assert len(turns(shift)) == before + len(expected)
    assert sent[0][0]["unheard"] >= 2500
    expect(page.locator("#seat-flights .card")).to_have_count(0)
    expect(seat.control("make", "misheard")).to_be_visible(visible=Verdict.MISTAKE in expected)


@pytest.mark.slow
def test_a_stroke_that_outlasts_a_doubted_call_is_held_back_whole(sit):
    seat, shift, microphone = sit(Verb.CHECK_BETS)
    seat.by_keys(move("check_bets"))
    seat.settle()
    mouse = seat.page.mouse
    microphone.start_saying(DOUBT)
    mouse.move(*seat.centre_of(seat.shoe))
    mouse.down()
    microphone.wait_for_answer()
    for place in ("1:0", "2:0", "0:0"):
        mouse.move(*seat.centre_of(seat.target(place)))
    mouse.up()
    assert verdicts(seat, shift, 3) == [Verdict.HELD_BACK] * 3
    microphone.say(heard("Insurance closed", call="insurance_closed"))
    expect(seat.page.locator("#microphone-heard")).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_the_pad_and_the_calls_make_way_and_come_back(sit):
    seat, _shift, microphone = sit(Verb.CALL, Mode.GUIDED, expected_error="503")
    digit, call = seat.control("type", "7"), seat.control("call", "no_more_bets")
    expect(seat.advice.get_by_text("Say Place your bets")).to_be_visible()
    expect(seat.page.locator(".seat-presses")).to_be_hidden()
    seat.tap(seat.control("menu"))
    expect(seat.control("arm", "refuse")).to_be_visible()
    for is_wanted in (False, True, False):
        expect(digit).to_be_visible(visible=is_wanted)
        expect(call).to_be_visible(visible=is_wanted)
        seat.assert_fits_the_screen()
        seat.tap(seat.control("pad"))
        seat.tap(seat.control("menu"))
    seat.tap(seat.control("pad"))
    for _ in range(2):
        microphone.say({"trouble": "busy"})
    expect(microphone.status).to_contain_text("too busy", use_inner_text=True)
    expect(digit).to_be_visible()
    expect(seat.page.locator(".seat-presses")).to_be_visible()


@pytest.mark.slow
def test_shuffle_shuffles_only_a_clear_table_and_other_calls_make_no_move(sit):
    seat, shift, microphone = sit(Verb.COLLECT, plan=two_hands(cut=3))
    before, (*collecting, shuffle) = moves_made(shift), right_moves(shift)
    microphone.say(answer_to(HOUSE, "Shuffle"))
    microphone.say(heard("Double for less", call="double_for_less"))
    seat.by_keys(*collecting)
    seat.settle()
    assert moves_made(shift) == [*before, *collecting]
    microphone.start_saying(answer_to(HOUSE, "Shuffle"))
    seat.page.wait_for_url("**/debrief/")
    assert moves_made(shift)[-1] == shuffle == move("shuffle")
    assert not mistakes_made(shift)


@pytest.mark.slow
def test_the_page_says_each_call_and_a_players_words_once(new_page, monkeypatch, alice):
    house = replace(HOUSE, procedure=replace(HOUSE.procedure, surrender_signal="spoken"))
    plan = plan_of(house, "TS 9D 6H TC", {1: "10"}, (1, "surrender"))
    shift = seated_at(monkeypatch, alice, plan, Verb.DEAL, Mode.GUIDED, house)
    speakers = Speakers(page := new_page(user=alice))
    seat = SeatPage(page, house).open(f"/trainer/shifts/{shift.pk}/")
    page.get_by_role("button", name="Help").click()
    expect(page.locator("[data-unseen]")).to_have_count(0)
    speakers.switch_on()
    page.keyboard.press("Escape")
    seat.by_keys(*right_moves(shift)[:4])
    speakers.wait_for("16")
    seat.by_keys(move("check_bets"))
    seat.settle()
    seat.by_keys(move("announce", 1, words="16"))
    speakers.wait_for("“I surrender”")
    seat.by_keys(move("check_bets"))
    seat.settle()
    assert speakers.spoken == [("16", "en"), ("“I surrender”", "en")]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("total", "expected"), [("23", [Verdict.MISTAKE]), ("24", [Verdict.RIGHT, Verdict.HARMLESS])]
)
def test_a_total_said_with_the_call_of_a_bust_is_graded_too(sit, total, expected):
    plan = plan_of(HOUSE, "TS 6H 9D TC 8S", {1: "10"}, (1, "stand"))
    seat, shift, microphone = sit(Verb.REVEAL, plan=plan)
    seat.by_keys(move("reveal"), move("announce", 0, words="16"), move("deal", 0))
    seat.settle()
    done = len(turns(shift)) + len(expected)
    microphone.say(heard("Dealer busts", call="dealer_busts", amounts=[total]))
    expect(seat.page.locator("#seat")).to_have_attribute("data-sequence", str(done))
    assert verdicts(seat, shift, len(expected)) == expected
    assert len(turns(shift)) == done


@pytest.mark.slow
def test_noise_while_the_hands_are_due_buys_no_time(sit):
    seat, shift, microphone = sit(Verb.DEAL)
    page = seat.page
    microphone.say(DOUBT)
    expect(page.get_by_text("Say it again", exact=True).first).to_be_visible()
    page.evaluate(
        "() => { const now = performance.now.bind(performance);"
        " performance.now = () => now() + 2500;"
        " const keep = Storage.prototype.setItem; Storage.prototype.setItem ="
        " function (key, text) { window.sent ??= JSON.parse(text); keep.call(this, key, text); }; }"
    )
    seat.tap(seat.target("1:0"))
    assert verdicts(seat, shift, 1) == [Verdict.RIGHT]
    assert "unheard" not in page.evaluate("sent[0]")
