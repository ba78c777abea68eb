"""Strokes, sweeps and drags, as thumbs and mice really make them."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.seat_page import SeatPage, stalling
from tests.trainer.seat.plans import move, plan_of
from tests.trainer.shifts.dealers import (
    HOUSE,
    mistakes_made,
    moves_made,
    right_moves,
    seated_at,
    seven_spots,
)
from trainer.models import Shift
from trainer.seat.dealing import Mode
from trainer.seat.moves import Verb
from trainer.seat.options import Automatic

TENS = "TS TH TD TC KS KH KD KC QS QH QD QC JS JH JD 9C"


def standing(*spots):
    """Every player stands on 20, against 19."""
    cards = TENS.split()[-2 * len(spots) - 2 :]
    stands = [(spot, "stand") for spot in spots]
    return plan_of(HOUSE, " ".join(cards), dict.fromkeys(spots, "35"), *stands)


@pytest.fixture
def sit(new_page, monkeypatch, alice):
    def sit(plan, verb, mode=Mode.PRACTICE, size=(390, 750), touch=True, **options):
        """With that verb due next. Also gives what has been made since."""
        shift = seated_at(monkeypatch, alice, plan, verb, mode)
        before, page = len(moves_made(shift)), new_page(*size, user=alice, touch=touch, **options)
        seat = SeatPage(page, HOUSE).open(f"/trainer/shifts/{shift.pk}/")

        def made():
            seat.settle()
            return moves_made(shift)[before:]

        return seat, shift, made

    return sit


@pytest.mark.sample(2)
@pytest.mark.parametrize("size", [(390, 750), (1280, 800), (740, 360)])
@pytest.mark.parametrize("spots", [(1, 2, 3, 4, 5, 6, 7), (1, 2, 3), (5, 6, 7), (1, 7), (4,)])
def test_one_stroke_deals_and_one_sweep_collects(sit, spots, size):
    """In straight lines from hand to hand, which cross others, and as fast as they can be sent."""
    seat, shift, made = sit(standing(*spots), Verb.DEAL, size=size, touch=size[0] < 1000)
    moves, hands = right_moves(shift), [seat.target(f"{spot}:0") for spot in spots]
    seat.drag(seat.shoe, *hands, seat.target("0:0"), *hands, seat.target("0:hole"))
    dealt = 2 * len(spots) + 2
    assert made() == moves[:dealt]
    seat.by_keys(*moves[dealt : -len(spots) - 1])
    seat.settle()
    seat.drag(*reversed(hands), seat.target("0:0"))
    seat.page.wait_for_url("**/debrief/")
    assert moves_made(shift)[-len(moves) :] == moves
    assert not mistakes_made(shift)


def test_a_thumb_may_cut_corners_but_a_slip_deals_nothing_and_order_is_graded(sit):
    seat, shift, made = sit(standing(1, 2, 3, 4, 5), Verb.DEAL)
    x, y = seat.centre_of(seat.target("1:0"))
    seat.drag((x, y), (x + 5, y - 45))
    seat.drag((x, y), (x + 40, y), (x, y))
    x, y = seat.centre_of(seat.shoe)
    seat.drag((x, y), (x, y - 40))
    assert made() == []

    corner = seat.page.locator("#seat-spot-3").bounding_box()
    brushed = (corner["x"] + corner["width"] - 12, corner["y"] + corner["height"] - 12)
    hands = [seat.target(f"{spot}:0") for spot in (1, 2, 4, 5, 0)]
    seat.drag(*hands[:2], brushed, *hands[2:])
    assert made() == [move("deal", spot) for spot in (1, 2, 3, 4, 5, 0)]

    # One card at a time from the shoe, over a spot that has had its own.
    seat.drag(seat.shoe, hands[0])
    seat.drag(seat.shoe, hands[1])
    assert made()[6:] == [move("deal", 1), move("deal", 2)]
    seat.drag(hands[3], hands[2])
    made()
    assert [wrong.move for wrong in mistakes_made(shift)] == [move("deal", 5)]


def test_a_finger_scrolls_a_crowded_felt_and_deals_nothing(sit):
    seat, _shift, made = sit(seven_spots(), Verb.DEAL, Mode.GUIDED, size=(360, 540))
    expect(seat.page.locator(".seat-gesture")).to_be_hidden()
    expect(seat.page.locator(".seat-presses")).to_be_visible()
    felt = seat.page.locator("#seat-felt")
    scrolled = felt.evaluate("felt => felt.scrollTop")
    x, y = seat.centre_of(seat.target("2:0"))
    seat.drag((x, y), (x, y + 20), (x, y + 60), (x, y + 110))
    seat.page.wait_for_function(
        "top => seat.querySelector('#seat-felt').scrollTop < top", arg=scrolled
    )
    assert made() == []


@pytest.mark.slow
def test_a_card_drawn_to_where_the_hole_card_lay_goes_face_up(sit):
    plan = plan_of(HOUSE, "TS 7D 9H 5C 9D", {1: "35"}, (1, "stand"))
    seat, shift, made = sit(plan, Verb.REVEAL)
    seat.by_keys(*right_moves(shift)[:2])
    seat.settle()
    seat.drag(seat.shoe, seat.target("0:hole"))
    assert made()[2:] == [move("deal", 0)]


@pytest.mark.slow
def test_advice_that_overflows_still_teaches_the_gesture(sit):
    seat, _shift, _made = sit(standing(1), Verb.PAY, Mode.GUIDED)
    seat.page.locator(".seat-why").evaluate("why => why.append(' and so on'.repeat(99))")
    expect(seat.page.locator("[data-more-below] > #seat-advice .seat-gesture")).to_be_visible()


def won_lost_and_doubled():
    decisions = [(1, "stand"), (2, "stand"), (3, "double")]
    return plan_of(HOUSE, "TS TH 5S TD KS 7H 6S 9C KD", {1: "40", 2: "10", 3: "35"}, *decisions)


def test_chips_are_sized_in_from_the_tray_and_taken_to_it(sit):
    seat, shift, made = sit(won_lost_and_doubled(), Verb.PAY)
    moves = right_moves(shift)[:3]
    seat.drag(seat.tray, seat.target("0:0"))
    seat.drag(seat.target("2:0", "stake"), seat.target("1:0"))
    assert made() == []
    seat.drag(seat.tray, seat.target("3:0", "stake"))
    seat.drag(seat.target("2:0", "stake"), seat.tray)
    seat.drag(seat.control("chip", "5"), seat.target("1:0"))
    assert [(each, each.chips) for each in made()] == [(each, each.chips) for each in moves]
    assert not mistakes_made(shift)


@pytest.mark.slow
def test_sizing_in_alone_pays_a_blackjack_short_and_the_rest_is_added_to_it(sit):
    seat, shift, made = sit(plan_of(HOUSE, "AS 7D KH TC", {1: "45"}), Verb.PAY)
    seat.drag(seat.tray, seat.target("1:0", "stake"))
    made()
    assert [wrong.overpaid for wrong in mistakes_made(shift)] == [-2250]
    seat.tap(seat.control("size_in"))
    expect(seat.held).to_have_text("Size in")
    for control in [("type", "4"), ("chip", "5")]:
        seat.tap(seat.control(*control))
    seat.drag(seat.control("chip", "2.5"), seat.target("1:0", "stake"))
    assert made()[-1].amount == 6750
    expect(seat.target("1:0", "stake")).to_contain_text("Paid")


@pytest.mark.slow
def test_a_size_in_that_is_typed_ahead_matches_the_bet_as_it_then_lies(sit):
    seat, shift, made = sit(won_lost_and_doubled(), Verb.DEAL, expected_error="ERR_FAILED")
    moves = right_moves(shift)
    paying = [each.verb for each in moves].index(Verb.PAY)
    with stalling(seat.page, "/inputs/"):
        seat.by_keys(*moves[:paying])
        seat.release()
        seat.page.keyboard.type(";dzs")
    assert made() == moves[: paying + 2]
    assert not mistakes_made(shift)


@pytest.mark.slow
def test_the_last_press_can_be_slid_to_its_place_and_a_call_chosen_in_one_touch(sit):
    seat, shift, made = sit(standing(1), Verb.CALL)
    x, y = seat.centre_of(seat.control("menu"))
    seat.drag((x, y), (x, y - 60), seat.control("call", "place_your_bets"))
    moves = right_moves(shift) if made() == [move("call", words="place_your_bets")] else None
    seat.by_keys(*moves[: moves.index(move("announce", 1, words="20"))])
    seat.tap(seat.control("type", "2"))
    seat.drag(seat.control("type", "0"), seat.target("1:0"))
    assert made()[-1] == move("announce", 1, words="20")


def test_the_automatic_dealers_controls_are_gone(sit):
    automatic = tuple(Automatic)
    seat, shift, made = sit(replace(won_lost_and_doubled(), automatic=automatic), Verb.PAY)
    Shift.objects.filter(pk=shift.pk).update(options=shift.options | {"automatic": automatic})
    page = seat.open(seat.page.url).page
    expect(page.get_by_text("Dealing, calls and totals are automatic.")).to_be_visible()
    for control in [("make", "reveal"), ("arm", "collect"), ("menu",), ("type", "1")]:
        expect(seat.control(*control)).to_be_hidden()
    assert_accessible(page)
    seat.tap(seat.target("1:0"))
    page.keyboard.type("m,p19a")
    seat.drag(seat.shoe, seat.target("2:0"))
    assert made() == []
    seat.tap(seat.control("pad"))
    expect(seat.control("type", "1")).to_be_visible()
