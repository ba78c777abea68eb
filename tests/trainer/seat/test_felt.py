"""What the felt shows of a scene, and what it keeps to itself."""

import re
from html import unescape

import pytest
from django.template.loader import render_to_string

from tests.trainer.seat.crowded import HOUSE, felt_of, tables, yen_tables
from tests.trainer.seat.plans import random_round
from trainer.seat.grading import ahead
from trainer.seat.incidents import INCIDENTS
from trainer.seat.places import Place, place_settled_by
from trainer.seat.position import Position
from trainer.seat.scene import place_at, scene_of
from trainer.templatetags.seat_felt import settled_name

TABLES = tables()
PEEKED = next(position for position in TABLES if scene_of(position, {}).felt.peeked is not None)


def labels(felt):
    found = re.findall(r'data-place="(.+?)" data-target="(.+?)" aria-label="(.+?)"', felt)
    return {(place, kind): unescape(label) for place, kind, label in found}


def test_places_are_named_by_what_lies_on_them():
    named = labels(felt_of(PEEKED))
    assert named["3:0", "hand"] == "Spot 3: 6♥ 5♣"
    assert named["3:0", "stake"] == "Spot 3: 2 chips of 25, 3 chips of 5"
    assert named["3:insurance", "stake"].startswith("Spot 3 · Insurance: 1 chip of 25")
    assert named["0:0", "hand"] == "Dealer: A♦"
    assert named["0:hole", "hand"] == "Hole card: face down"


def test_only_guided_adds_anything_up():
    plain, guided = felt_of(PEEKED), felt_of(PEEKED, is_guided=True)
    assert "felt-figure" not in plain
    assert labels(guided)["3:0", "hand"].endswith(" · 11")
    assert labels(guided)["3:0", "stake"].endswith(" · 65")
    assert "Peek: no blackjack" in plain
    assert "7♠" not in plain + guided


def test_split_hands_doubles_payouts_and_pushes_are_told():
    told = {label for position in TABLES[-12:] for label in labels(felt_of(position)).values()}
    assert "Spot 2, hand 1: 8♠ 3♠ 10♥ · last card sideways" in told
    assert "Spot 5: 3 chips of 5 · Push" in told
    assert any(label.startswith("Spot 3: ") and " · paid " in label for label in told)


def test_a_stake_is_marked_once_it_is_settled_and_not_before():
    rounds = [Position.start(*random_round(seed, "late_bet")) for seed in range(30)]
    marks = set()
    for position in [*TABLES, *yen_tables(), *(t for start in rounds for _, t in ahead(start))]:
        settled = {place_settled_by(s): s for s in position.round.settlements}
        for spot in scene_of(position, {}).felt.spots:
            for stake in spot.stakes:
                mark, step = settled_name(stake), settled.get(place_at(stake))
                assert bool(mark) == bool(step)
                marks |= {(step.outcome, mark)} if step else set()
    assert marks >= {
        *(("surrender", "Returned"), ("void", "Returned"), ("push", "Push")),
        *(("win", "Paid"), ("blackjack", "Paid"), ("even_money", "Paid"), ("five_under", "Paid")),
    }


def test_the_half_that_a_surrender_leaves_says_so():
    felts = (felt_of(position) for position in yen_tables())
    felt = next(felt for felt in felts if labels(felt)["4:0", "stake"].endswith("Returned"))
    assert labels(felt)["4:0", "stake"] == "Spot 4: 1 chip of ¥10,000, 3 chips of ¥1,000 · Returned"
    assert ">Returned<" in felt


def test_a_still_felt_has_no_buttons_and_points_where_it_is_told():
    felt = felt_of(PEEKED, is_still=True, pointed=Place(3, "insurance"))
    assert "<button" not in felt
    assert re.findall(r'data-place="([^"]+)"[^>]*aria-current', felt) == ["3:insurance"]
    assert "aria-current" not in felt_of(PEEKED)


def test_a_name_stays_text():
    scene = scene_of(PEEKED, {1: "<b>Ada"})
    felt = render_to_string("trainer/seat/felt.html", {"scene": scene, "house": HOUSE})
    assert "<bdi>&lt;b&gt;Ada</bdi>" in felt


@pytest.mark.parametrize("incident", INCIDENTS)
def test_every_place_that_an_incident_needs_is_on_the_felt_once(incident):
    rounds = (random_round(seed, incident) for seed in range(200))
    position = Position.start(*next(found for found in rounds if found[1].planted))
    while not position.planted:
        position = position.after(position.duties[0])
    while position.planted:
        felt, duty = felt_of(position), position.duties[0]
        ids = re.findall(r' id="(.+?)"', felt)
        assert len(ids) == len(set(ids))
        assert duty.move.place is None or f'data-place="{duty.move.place}"' in felt
        position = position.after(duty)
