"""Numbers said aloud, payouts in the wrong chips, and work left to the automatic dealer."""

from dataclasses import replace
from random import Random

import pytest

from tables.blackjack.house.chips import Pile
from tables.blackjack.steps import Announce, Deal, Pay, Settlement
from tests.fixtures import house_with
from tests.trainer.seat.plans import move, plan_of, random_round, up_to
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.dealing import Dealing, Mode, Verdict
from trainer.seat.incidents import INCIDENTS
from trainer.seat.mistake_words import mistake_words
from trainer.seat.moves import Move, Verb, call
from trainer.seat.options import Automatic
from trainer.seat.places import Place
from trainer.seat.planning.planting import played_out
from trainer.seat.position import Position
from trainer.seat.stored_moves import replay, write_graded

HOUSE = house_with()
# Spot 1 has a soft 18, spot 2 has 20, spot 3 has 17, and the dealer 19 with a ten up.
PLAN = plan_of(HOUSE, "AS TS 9S TH 7D KD 8D 9H", {1: 10, 2: 30, 3: 5})
SIX_FIVES = replace(PLAN, stakes={**PLAN.stakes, Place(2): (Pile(500, 6),)})


def say(words, house=HOUSE):
    return Move.from_json(house, {"verb": "say", "words": words})


def dealing_at(step_type, mode=Mode.PRACTICE, house=HOUSE, plan=PLAN):
    start = Position.start(house, plan)
    return Dealing(up_to(start, lambda duty: isinstance(duty.step, step_type)), mode)


def verdicts(dealing, *moves):
    """Each move is also stored and replayed."""
    found = []
    for each in moves:
        after, graded = dealing.then(each)
        assert replay(dealing, write_graded(graded))[0] == after
        dealing = after
        found.append(graded.judgement.verdict)
    return found


def test_a_total_said_aloud_is_about_the_hand_whose_turn_it_is():
    dealing = dealing_at(Announce)
    # 20 is true of the next hand, and must not pass for that.
    _after, graded = dealing.then(say("20"))

    assert graded.move == move("announce", 1, words="20")
    assert graded.wrong.mistake_class is MistakeClass.CALL
    assert verdicts(dealing, say("8/18"), say("20"), say("17")) == [Verdict.RIGHT] * 3


def test_a_total_said_during_the_deal_is_about_the_last_card():
    deals = [move("deal", spot) for spot in (1, 2, 3, 0, 1, 2)]
    found = verdicts(dealing_at(Deal), *deals, say("9"), say("20"))
    assert found[-2:] == [Verdict.MISTAKE, Verdict.RIGHT_EARLY]


def test_news_of_the_hand_just_seen_to_is_no_wrong_total_for_the_next():
    """The up card, and then the 18 that a soft hand stands on. Each passes once."""
    said = map(say, ["10", "8/18", "18", "18"])
    expected = [Verdict.HARMLESS, Verdict.RIGHT, Verdict.HARMLESS, Verdict.MISTAKE]
    assert verdicts(dealing_at(Announce), *said) == expected
    assert verdicts(dealing_at(Announce), *map(say, ["8/18", "20", "20"]))[-1] is Verdict.MISTAKE


def test_what_a_blackjack_pays_may_be_said_as_it_is_called():
    dealing = dealing_at(Announce, plan=plan_of(HOUSE, "AS 7D KH TC", {1: 10}))
    assert verdicts(dealing, say("15"), say("blackjack")) == [Verdict.HARMLESS, Verdict.RIGHT]
    assert verdicts(dealing, say("16")) == [Verdict.MISTAKE]


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("30", Verdict.HARMLESS),
        ("0.30 30", Verdict.HARMLESS),
        ("19", Verdict.HARMLESS),
        ("20", Verdict.HARMLESS),
        ("45", Verdict.MISTAKE),
        ("7.50 750", Verdict.MISTAKE),
    ],
)
def test_an_amount_said_while_paying_must_be_true(words, verdict):
    dealing = dealing_at(Pay)
    assert verdicts(dealing, say(words)) == [verdict]
    if wrong := dealing.then(say(words))[1].wrong:
        assert "That is not the amount." in mistake_words(dealing.position, wrong).why


def test_only_a_spoken_mistake_can_be_marked_as_misheard():
    dealing, mark, tapped = (
        dealing_at(Announce),
        Move(Verb.MISHEARD),
        move("announce", 1, words="9"),
    )

    assert verdicts(dealing, say("13"), say("30"), mark, mark, say("8/18"))[2:] == [
        Verdict.MISHEARD,
        Verdict.HELD_BACK,
        Verdict.RIGHT,
    ]
    assert verdicts(dealing, say("13"), say("8/18"), mark)[-1] is Verdict.MISHEARD
    assert verdicts(dealing, say("13"), say("8/18"), say("20"), mark)[-1] is Verdict.HELD_BACK
    assert verdicts(dealing, tapped, say("13"), mark)[-1] is Verdict.HELD_BACK
    assert verdicts(dealing, say("13"), tapped, mark)[-1] is Verdict.HELD_BACK
    auditioning = replace(dealing, mode=Mode.AUDITION)
    assert verdicts(auditioning, say("13"), mark)[-1] is Verdict.HELD_BACK


def test_a_card_dealt_during_a_call_that_was_not_understood_is_no_mistake():
    start = Dealing(Position.start(HOUSE, PLAN), Mode.AUDITION)
    opening = call("place_your_bets"), move("check_bets")
    card, stray = (replace(move("deal", spot), follows_doubt=True) for spot in (1, 3))

    assert verdicts(start, *opening, card, call("no_more_bets"), card, stray)[2:] == [
        Verdict.HELD_BACK,
        Verdict.RIGHT,
        Verdict.RIGHT,
        Verdict.MISTAKE,
    ]


@pytest.mark.parametrize(
    ("method", "way", "taught"),
    [
        ("colour", "pays colour for colour, so", "Size into the bet with 5 × 6."),
        ("either", "colour for colour or in the fewest", "Size into the bet with 5 × 6."),
        ("fewest", "pays in the fewest chips", "In the fewest chips, that is 25 × 1 + 5 × 1."),
    ],
)
def test_the_right_amount_in_ones_is_a_mistake_of_method(method, way, taught):
    house = house_with(procedure={"pay_method": method})
    dealing = dealing_at(Pay, house=house, plan=SIX_FIVES)
    in_ones = Move.in_chips(Verb.PAY, Place(2), (Pile(100, 30),))
    wrong = dealing.then(in_ones)[1].wrong

    assert (wrong.mistake_class, wrong.overpaid) == (MistakeClass.METHOD, 0)
    words = mistake_words(dealing.position, wrong)
    guided = dealing.position.duties[0].words().reason
    done, why, guided = (" ".join(text.split()) for text in (words.done, words.why, guided))
    assert done == f"{words.due}: 1 × 30"
    assert way in why and why.endswith(taught) and why.count(taught) == 1
    assert guided.endswith(f"It wins 30. {taught}")
    due = dealing.position.duties[0].move
    assert verdicts(dealing, in_ones, due) == [Verdict.MISTAKE, Verdict.PUT_RIGHT]
    carried_on = replace(dealing, mode=Mode.AUDITION).then(in_ones)[0]
    assert carried_on.position.made[-1].move.chips == in_ones.chips


@pytest.mark.sample(12)
@pytest.mark.parametrize("seed", range(90))
def test_the_automatic_dealer_leaves_the_rest_and_changes_no_result(seed):
    automatic = [(Automatic.TOTALS,), (Automatic.DEALING,), tuple(Automatic)][seed % 3]
    incident = None if Automatic.DEALING in automatic else Random(seed).choice(list(INCIDENTS))
    house, plan = random_round(seed, incident)
    by_hand = played_out(Position.start(house, plan))
    dealing = Dealing(Position.start(house, replace(plan, automatic=automatic)), Mode.PRACTICE)
    done = []
    while not dealing.position.is_over:
        dealing, graded = dealing.then(dealing.position.duties[0].move)
        done.append(graded.right)

    def is_left(duty):
        if duty.incident or isinstance(duty.step, Settlement):
            return True
        return (
            Automatic.TOTALS if isinstance(duty.step, Announce) else Automatic.DEALING
        ) not in automatic

    assert dealing.position.round.settlements == by_hand.round.settlements
    assert sorted(map(repr, done)) == sorted(repr(m.duty) for m in by_hand.made if is_left(m.duty))


@pytest.mark.sample(12)
@pytest.mark.parametrize("seed", range(120))
def test_a_dealer_who_says_every_total_and_payout_aloud_is_perfect(seed):
    house, plan = random_round(seed)
    dealing = Dealing(Position.start(house, plan), Mode.AUDITION)
    while not dealing.position.is_over:
        due = dealing.position.duties[0].move
        dealing, graded = dealing.then(say(due.words, house) if due.verb is Verb.ANNOUNCE else due)
        assert graded.right
        if due.verb is Verb.PAY and not dealing.position.is_over:
            whole, cents = divmod(due.amount, 100)
            dealing, graded = dealing.then(say(f"{whole}.{cents:02}", house))
            assert not graded.wrong
