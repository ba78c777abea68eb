import ast
import random
import typing
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation

from tables import blackjack
from tables.blackjack import steps
from tables.blackjack.cards import Card, Total
from tables.blackjack.errors import BlackjackError, Problem
from tables.blackjack.moves import Action, Follow, Following, Offer, Withdraw
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.side_bets.published import PUBLISHED
from tables.wording import names
from tables.wording.premiums import PREMIUM_WORDS
from tables.wording.problems import explain, explain_in_file
from tables.wording.settlements import why_it_ends_so
from tables.wording.side_bets import SIDE_BET_WORDS, side_bet_words
from tables.wording.steps import wording_of
from tables.wording.story import sum_up, tell
from tests.tables.blackjack.random_play import random_round
from tests.tables.blackjack.written_rounds import error_of, settled

SAMPLES = {"action": "split", "actions": "hit, stand", "offer": "insurance"}
SAMPLES |= {"answer": "decline", "answers": "match, first"}


@pytest.fixture(scope="module")
def raised_with():
    """For each problem, the parameters that each place in the source gives it."""
    found = defaultdict(list)
    engine = Path(blackjack.__file__).parent
    readers = [*engine.parent.glob("lib/file_*.py"), engine.parents[1] / "casino" / "text_lines.py"]
    for path in [*engine.rglob("*.py"), *readers]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(args=[ast.Attribute(value=ast.Name(id="Problem"), attr=name)]):
                    found[Problem[name]].append([keyword.arg for keyword in node.keywords])
                case ast.Call(ast.Name("_read_at_most"), [*_, ast.Attribute(attr=name)]):
                    found[Problem[name]].append(["kilobytes"])
    return found


@pytest.mark.parametrize("problem", Problem)
def test_every_problem_has_words_that_use_its_parameters(problem, raised_with):
    assert raised_with[problem]
    for keys in raised_with[problem]:
        params = {key: SAMPLES.get(key, str(901 + place)) for place, key in enumerate(keys)}
        words = explain(BlackjackError(problem, **params))
        assert words.endswith(".")
        assert all(value in words.lower() for value in params.values())


@pytest.mark.parametrize(
    ("cards", "actions", "message"),
    [
        (
            "4 T 4 8 2",
            "hit, split",
            "line 3, spot 1, action 2: Split is not allowed here. The choices are: Hit, Stand.",
        ),
        ("5 9 6 9", "double 5", "line 3, spot 1, action 1: This stake must be exactly 100."),
        ("T 9 6", "", "line 3, cards: The round needs more cards than the 3 given."),
    ],
)
def test_an_error_in_a_file_is_placed(cards, actions, message):
    assert explain_in_file(error_of(settled, cards, actions), 3) == message


def test_every_code_has_a_name():
    assert set(names.OUTCOMES) == {*steps.Outcome, *PREMIUMS}
    assert set(names.ACTIONS) == set(Action)
    assert set(names.OFFERS) == set(Offer)
    assert set(names.WAGERS) == set(steps.Wager)
    assert set(names.FOLLOWINGS) == set(Following)


def test_every_premium_side_bet_and_line_has_words():
    assert list(PREMIUM_WORDS) == list(PREMIUMS)
    assert [(name, list(words.lines)) for name, words in SIDE_BET_WORDS.items()] == [
        (name, list(bet.pay_table)) for name, bet in SIDE_BETS.items()
    ]


def test_every_step_has_words():
    rng = random.Random(9)
    logs = [(round.log, round.rules) for round in (random_round(rng)[-1] for _ in range(60))]
    rare = [steps.Burn(), steps.Shuffle(), steps.FeedShuffler(), steps.ShuffleDiscards()]
    rare += [Withdraw(1), *(steps.Void(reason) for reason in steps.VoidReason)]
    rare += [
        steps.Return(1, each, 0, 500, steps.Outcome.VOID) for each in (*steps.Wager, *SIDE_BETS)
    ]
    rare += [steps.Call(phrase) for phrase in steps.Phrase]
    rare += [kind(offer) for kind in (steps.OpenOffer, steps.CloseOffer) for offer in Offer]
    logs.append((rare, Rules(side_bets=SIDE_BETS)))
    kinds = {steps.Pay, steps.Take, Follow, *typing.get_args(steps.Step)} - {steps.Settlement}
    assert kinds <= {type(move) for log, _ in logs for move in log}
    silent = set()
    for log, rules in logs:
        entries = [wording_of(move, rules) for move in log if isinstance(move, steps.Step)]
        assert all(entry.order() and entry.why for entry in entries)
        silent |= {move for move, words in zip(log, tell(log, rules), strict=True) if not words}
    assert {move for move in silent if not isinstance(move, steps.Collect)} == {
        steps.CloseOffer(Offer.EARLY_SURRENDER),
        steps.CloseOffer(Offer.EVEN_MONEY),
    }


def test_a_face_down_card_is_never_named():
    deal = steps.Deal(steps.DEALER, face_down=True, card=Card("A", "S"))
    assert list(tell([deal], Rules())) == ["Dealer: gets a card face down."]


def test_a_soft_total_is_told_both_ways_under_the_name_given():
    told = tell([steps.Announce(2, 0, Total(7, 17))], Rules(), lambda spot, bettor: "Lady Luck")
    assert list(told) == ["Lady Luck: has 7 or 17."]


def test_a_story_follows_each_split_hand_and_says_what_was_taken():
    rules = {"hole_card": "none", "blackjack_takes": "original"}
    round = settled("8 T 8 3 9 T A", "split, double, stand", **rules)
    told = list(tell(round.log, round.rules))
    assert "Spot 1: splits." in told
    assert "Spot 1, hand 1: doubles for 100." in told
    assert "Spot 1, hand 2: stands." in told
    assert "Spot 1, hand 1: Lose. 100 of the 200 staked is taken." in told
    assert sum_up(round.spot(1)) == "Spot 1: 8♠ 3♣ 9♠ (Lose), 8♦ 10♥ (Push). Net −100."


@pytest.mark.parametrize(
    ("language", "title", "lines"),
    [
        (
            "en",
            "Dealer: Total 22 or more",
            ["Total 22 or more, 8 or more cards", "Total 22 or more, 3–4 cards"],
        ),
        ("ja", "ディーラー：合計22以上", ["合計22以上、8枚以上", "合計22以上、3～4枚"]),
    ],
)
def test_a_bet_with_no_title_is_named_by_what_its_lines_share(language, title, lines):
    words = side_bet_words(replace(PUBLISHED["dealer_bust"], title=""))
    with translation.override(language):
        assert (str(words.name), [str(words.lines[at].name) for at in "15"]) == (title, lines)


def test_a_bust_that_waited_is_taken_by_the_rule_of_one_bet():
    rules = {"hole_card": "none", "blackjack_takes": "one_bet"}
    round = settled("8 T 8 7 K T A", "split, hit, stand", **rules)
    reasons = [why_it_ends_so(round, step) for step in round.settlements]
    assert len(reasons) == 2 and all("takes one bet" in reason for reason in reasons)
