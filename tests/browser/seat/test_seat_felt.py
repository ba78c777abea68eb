"""The dealer's felt at its most crowded, on the smallest screens that it is drawn for."""

from dataclasses import replace
from itertools import combinations

import pytest
from django.template import engines
from django.utils import translation
from playwright.sync_api import expect

from tables.blackjack.house.conduct import USUAL_PROCEDURE
from tables.blackjack.moves import Act
from tests.trainer.seat.backed import FULL_HOUSE, SEVEN_SPOTS, tables_of
from tests.trainer.seat.crowded import YEN, felt_of, tables, yen_tables
from tests.trainer.seat.plans import plan_of
from trainer.seat.grading import ahead
from trainer.seat.position import Position
from trainer.seat.scene import scene_of

PAGE = """{% load static i18n %}{% get_current_language as language %}<!doctype html>
<html lang="{{ language }}"><meta charset="utf-8"><title>Felt</title>
<link rel="stylesheet" href="{% static 'site/tokens.css' %}">
<link rel="stylesheet" href="{% static 'site/base.css' %}">
<link rel="stylesheet" href="{% static 'felt/cards.css' %}">
<link rel="stylesheet" href="{% static 'felt/chips.css' %}">
<script type="module" src="{% static 'felt/chips.js' %}"></script>
{% include "trainer/seat/felt_assets.html" %}
<main style="height: 100vh"></main>"""
MEASURE = """felt => {
  document.querySelector("main").innerHTML = felt;
  // Only at the end does the rail, which stays in sight, lie over nothing.
  document.getElementById("seat-felt").scrollTop = 9999;
  return [...document.querySelectorAll("[data-target], summary")]
    .filter(target => target.checkVisibility())
    .map(target => ({id: target.id, ...target.getBoundingClientRect().toJSON()}));
}"""
LABELS = """felt => {
  document.querySelector("main").innerHTML = felt;
  const box = element => element.getBoundingClientRect().toJSON();
  const labels = ".felt-figure, .felt-settled, .felt-accepts, .felt-said, .felt-plate b";
  return [...document.querySelectorAll(`.felt-spot :is(${labels}, .signal-hand, .signal-words)`)]
    .map(label => ({
      ...box(label),
      id: `${label.closest(".felt-spot").id} ${label.classList} ${label.textContent.trim()}`,
      isSignal: Boolean(label.closest(".felt-signal")),
      spot: box(label.closest(".felt-spot")),
      hands: [...label.closest(".felt-spot").querySelectorAll(".felt-holding")].map(box),
    }));
}"""
ROUNDING = 0.1


def open_felt(page):
    html = engines["django"].from_string(PAGE).render()
    page.route("**/felt/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/felt/")
    return page


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > ROUNDING


def faults(boxes, width):
    return [
        *(box["id"] for box in boxes if min(box["width"], box["height"]) < 44 - ROUNDING),
        *(box["id"] for box in boxes if box["left"] < 0 or box["right"] > width),
        *((a["id"], b["id"]) for a, b in combinations(boxes, 2) if overlap(a, b)),
    ]


def busiest(round):
    """With side bets, with insurance, with a signal over a split, and with everything paid."""
    seen = [(position, scene_of(position, {})) for position in round]
    moments = [
        lambda spots, signals: any(stake.payout for spot in spots for stake in spot.beside),
        lambda spots, signals: any(stake.wager == "insurance" for stake in spots[2].beside),
        lambda spots, signals: len(spots[1].hands) == 4 and 2 in {place.spot for place in signals},
        lambda spots, signals: spots[0].hands[0].stakes[0].payout,
    ]
    return [
        next(position for position, scene in seen if fits(scene.felt.spots, scene.signals))
        for fits in moments
    ]


def test_every_place_can_be_tapped_on_a_crowded_table(new_page):
    page = open_felt(new_page(360, 400, touch=True))
    felts = [felt_of(position) for position in busiest(tables())]
    for width, height in [(360, 400), (375, 317), (560, 300), (1000, 470)]:
        page.set_viewport_size({"width": width, "height": height})
        for felt in felts:
            boxes = page.evaluate(MEASURE, felt)
            assert len(boxes) >= 16
            assert faults(boxes, width) == [], (width, height)


@pytest.mark.slow
def test_every_stake_of_a_table_full_of_backers_can_be_tapped(new_page):
    page = open_felt(new_page(360, 400, touch=True))
    with translation.override("ja"):
        felts = [
            felt_of(table, is_guided=True) for table in tables_of(FULL_HOUSE, SEVEN_SPOTS)[::8]
        ]
    for width, height in [(360, 400), (390, 540), (560, 300), (1030, 535)]:
        page.set_viewport_size({"width": width, "height": height})
        for felt in felts:
            assert faults(page.evaluate(MEASURE, felt), width) == [], (width, height)


def test_a_split_fits_a_phone_and_a_felt_that_must_scroll_says_so(new_page):
    page = open_felt(new_page(390, 464, touch=True))
    page.evaluate(MEASURE, felt_of(busiest(tables())[2]))
    cue = page.get_by_text("More below")
    expect(page.locator("#seat-hand-7-0")).to_be_in_viewport(ratio=1)
    expect(cue).to_be_hidden()
    page.set_viewport_size({"width": 360, "height": 260})
    page.locator("#seat-felt").evaluate("felt => felt.scrollTo(0, 0)")
    expect(cue).to_be_in_viewport()
    expect(page.locator(".shoe")).to_be_in_viewport(ratio=0.99)


def test_seven_spots_are_all_in_sight_on_a_short_phone(new_page):
    page = open_felt(new_page(375, 317, touch=True))
    page.evaluate(MEASURE, felt_of(busiest(tables())[1]))
    assert page.locator("#seat-felt").evaluate("felt => felt.scrollTop") == 0


@pytest.mark.sample(1)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_label_or_signal_covers_another_or_leaves_its_spot(new_page, language):
    spoken, signed = yen_tables(), yen_tables(replace(YEN, procedure=USUAL_PROCEDURE))
    # Even money, the players' turns as far as the double, and the table when all is settled.
    moments = [spoken[19], *spoken[23:31], signed[23], signed[29], spoken[-9]]
    with translation.override(language):
        page = open_felt(new_page(touch=True))
        felts = [felt_of(position, is_guided=True) for position in [*moments, *busiest(tables())]]
    page.emulate_media(reduced_motion="reduce")
    found = set()
    for size in [(360, 400), (375, 317), (1000, 470)]:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        for felt in felts:
            labels = page.evaluate(LABELS, felt)
            found |= {
                (size, a["id"], b["id"])
                for a, b in combinations(labels, 2)
                if overlap(a, b) and not (a["isSignal"] and b["isSignal"])
            }
            found |= {
                (size, label["id"])
                for label in labels
                if label["left"] < label["spot"]["left"] - 1
                or label["right"] > label["spot"]["right"] + 1
            }
    assert not found, "\n".join(map(str, sorted(found)))


def test_a_signal_is_drawn_at_the_hand_that_it_is_for(new_page):
    page, seen = open_felt(new_page(390, 464, touch=True)), set()
    page.emulate_media(reduced_motion="reduce")
    for position in tables()[1:]:
        last = position.round.log[-1]
        if not (isinstance(last, Act) and last.spot == 2):
            continue
        # The total that was just called is the one that the player answers.
        hand = int(position.made[-1].move.place.part)
        [signal] = [
            label for label in page.evaluate(LABELS, felt_of(position)) if label["isSignal"]
        ]
        box = signal["hands"][hand]
        assert box["left"] < signal["left"] + signal["width"] / 2 < box["right"]
        assert box["top"] < signal["bottom"] < box["bottom"]
        seen.add(hand)
    assert seen >= {0, 1, 2}


def test_a_pairs_total_goes_when_it_is_split():
    hands = [hand for position in tables() for hand in scene_of(position, {}).felt.spots[1].hands]
    assert {hand.note for hand in hands if len(hand.cards) == 1} == {""}
    assert "18" in {hand.note for hand in hands}


def test_a_low_felts_cues_and_dealer_cover_nothing(new_page):
    page = open_felt(new_page(375, 237, touch=True))
    page.evaluate(MEASURE, felt_of(tables()[20]))
    page.locator("#seat-felt").evaluate("felt => felt.scrollTo(0, 10)")
    rail = page.locator(".felt-base").bounding_box()
    for cue in map(page.get_by_text, ["More above", "More below"]):
        expect(cue).to_be_in_viewport()
        assert cue.bounding_box()["y"] >= rail["y"] and cue.bounding_box()["width"] > 30
    odds = page.locator(".felt-printing b").bounding_box()
    assert odds["y"] + odds["height"] <= page.locator(".felt-dealer").bounding_box()["y"]


def test_a_huge_double_keeps_its_chips_large_in_guided(new_page):
    plan = plan_of(YEN, "5S 9H 6D 9C TH 9S", {4: "888000"}, (4, "double"))
    spots = (
        (position, position.round.spots) for _duty, position in ahead(Position.start(YEN, plan))
    )
    doubled = next(position for position, bets in spots if bets and bets[0].hands[0].doubled)
    page = open_felt(new_page(375, 317, touch=True))
    page.evaluate(MEASURE, felt_of(doubled, is_guided=True))
    drawings = page.locator("#seat-stake-4-0 chip-stack svg")
    chips = drawings.evaluate_all("all => all.map(svg => 100 * svg.getScreenCTM().a)")
    assert min(chips) >= 16
