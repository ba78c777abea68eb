import json
import re
from decimal import Decimal
from pathlib import Path

import pytest

from tables.blackjack.cards import format_cards
from tables.blackjack.formats import written

from ..written_rounds import CASES

MANUAL = Path(__file__).parents[4] / "docs" / "replay.md"


@pytest.fixture(scope="module")
def replayed():
    rounds = [written.settle(case) for case in CASES if "error" not in case["expect"]]
    return [(round, json.loads(json.dumps(written.report_of(round)))) for round in rounds]


def test_a_spots_pays_less_its_takes_are_its_net(replayed):
    signs = {"pay": 1, "take": -1}
    for _round, result in replayed:
        moved = [step for step in result["steps"] if step["step"] in signs]
        assert all(isinstance(step["amount"], str) for step in moved)
        for number, spot in enumerate(result["spots"], 1):
            own = [signs[s["step"]] * Decimal(s["amount"]) for s in moved if s["spot"] == number]
            assert sum(own) == Decimal(spot["net"])


def test_every_card_drawn_is_dealt_in_order(replayed):
    for round, result in replayed:
        dealt = [step["card"] for step in result["steps"] if step["step"] == "deal"]
        assert " ".join(dealt) == format_cards(round.shoe.cards[: round.shoe.position])


def test_insurance_is_offered_before_the_peek_and_taken_after_it():
    spot = {"bet": "25", "insurance": "7.5", "actions": ["stand"]}
    steps = written.report_of(written.settle({"cards": "TS AH TD 8C", "spots": [spot]}))["steps"]
    assert " ".join(step["step"] for step in steps[2:11]) == (
        "deal deal deal deal offer_insurance close_insurance peek call take"
    )
    assert steps[5] == {"step": "deal", "dealer": True, "card": "8C", "face_down": True}
    assert (steps[10]["wager"], steps[10]["amount"]) == ("insurance", "7.5")


def test_the_manual_names_every_step_and_key_and_no_other_step(replayed):
    section = MANUAL.read_text(encoding="utf-8").partition("## Steps")[2].partition("\n## ")[0]
    table = section.partition("| `step` |")[2].partition("\n\n")[0]
    cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE))
    steps = [step for _round, result in replayed for step in result["steps"]]
    assert {step["step"] for step in steps} == set(re.findall(r"`(\w+)`", cells))
    assert {key for step in steps for key in step} <= set(re.findall(r"`(\w+)`", section))
