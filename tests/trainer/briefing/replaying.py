"""A briefing's answers worked out again, from the engine and what each question shows."""

import json
from string import ascii_lowercase

from django.template.loader import render_to_string
from django.utils import translation

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, parse_cards, total_of
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.step_names import read_step
from tables.blackjack.formats.written import settle
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.routines import Routine
from tables.blackjack.money import format_amount
from tables.blackjack.moves import Action, ActionChoice, Offer
from tables.blackjack.payouts import most_insurance, winnings
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import Announce, Deal, OpenOffer, Wager
from tables.houserules.changes import facts
from tables.wording.calls import house_call
from trainer.dealing.notation import read_piles
from trainer.dealing.signals import Gesture, action_meant
from trainer.dealing.step_words import instruction
from trainer.drills.briefing.changes import changes_between
from trainer.drills.briefing.drawn import LAPSED
from trainer.drills.briefing.questions import questions_on
from trainer.drills.briefing.skill import OLD_RULE, BriefingSkill
from trainer.drills.briefing.topics import REMEDY_SET, remedies_brought
from trainer.drills.briefing.versions import in_common
from trainer.drills.exhibits.basic import in_words
from trainer.drills.skill import Question
from trainer.drills.skills.procedure.situations import MISHAPS
from trainer.drills.skills.procedure.stopped_rounds import states_from
from trainer.drills.skills.procedure.wrong_steps import gist

from ..replies import near_misses, sent_for
from ..skills.other_rules import dealt_again

# What the replay cannot say, such as the answer to a case that these rules never come to.
UNKNOWN = object()
_CHECKED_IN_WORDS = ("next-step", "calls/round", "calls/offers", "setting", "chips")
_RETURNED = ("surrender/mixed", "doubles-splits/dealer_22", "premium-hands/split")
_TAKEN = ("surrender/blackjack_taken", "doubles-splits/dealer_blackjack")


def _stake(written):
    return sum(pile.amount for pile in read_piles(written))


def _round(house, after, asked):
    """As it is stored, or with the same cards and decisions at another house."""
    round = settle(asked["round"] | {"rules": after.rules.to_mapping()}, after.procedure)
    return round if house is after else dealt_again(round, house)[0]._replace(shoe=round.shoe)


def _held(round):
    return [(hand.cards, hand.stake, hand.surrendered) for hand in round.spot(1).hands]


def _turns(house, round):
    """Each hand as its total is called, with what it may then do."""
    dealt = [move.card for move in round.log if isinstance(move, Deal)]
    state = house.start(Shoe((*dealt, *DECK)))
    for move in round.log:
        state = dealer.apply(state, move)
        if isinstance(move, Announce) and move.spot == 1:
            asked = [
                c for c in state.choices if isinstance(c, ActionChoice) and c.hand == move.hand
            ]
            allowed = [str(each) for each in Action if asked and each in asked[0].options]
            hands = [(hand.cards, hand.doubled) for hand in state.spot(1).hands]
            yield (hands, move.hand), allowed or ["none"]


def _on_a_round(house, after, kind, asked):
    own, round = _round(after, after, asked), _round(house, after, asked)
    skill = kind.split("/")[0]
    if skill == "hand-actions":
        moment = list(_turns(after, own))[asked["turn"]][0]
        return next((now for at, now in _turns(house, round) if at == moment), UNKNOWN)
    if skill == "offer":
        return "yes" if OpenOffer(Offer(asked["offer"])) in round.log else "no"
    if skill == "dealing-order":
        return [f"{step.spot}.0" for step in round.settlements]
    if _held(round) != _held(own) or len(round.spot(1).bettors) != len(own.spot(1).bettors):
        return UNKNOWN
    if skill == "hand-result":
        outcome = round.spot(1).hands[0].outcome
        return "premium" if outcome in PREMIUMS else str(outcome).replace("bust", "lose")
    theirs = (1, asked.get("bettor", 0), Wager.HAND)
    steps = [s for s in round.settlements if (s.spot, s.bettor, s.wager) == theirs]
    if kind in (*_RETURNED, "betting-behind/split"):
        return format_amount(sum(step.stake + step.net for step in steps))
    return format_amount(sum(max(-s.net if kind in _TAKEN else s.net, 0) for s in steps))


def _on_a_side_bet(house, kind, asked):
    bet = house.rules.side_bets.get(asked["side_bet"])
    line = bet and bet.winning_line(parse_cards(asked["cards"]))
    if bet and kind.endswith("timing"):
        return "wait" if bet.waits(parse_cards(asked["cards"])) else "pay" if line else "take"
    if bet is None or kind.endswith("line"):
        return bet and (line.name if line else "loses")
    return format_amount(winnings(house.rules, _stake(asked["chips"]), line.pays) if line else 0)


def _step_after(house, after, kind, asked):
    routine, start = Routine(kind.split("/")[1].split("_")[0]), asked["start"]
    codes = ["", *(step.code for step in house.checklist(routine)), None]
    last = after.checklist(routine)[start - 1].code if start else ""
    return codes[codes.index(last) + 1] if last in codes else UNKNOWN


def answer_under(house, after, question):
    kind, asked, rules = question.kind, question.given["asked"], house.rules
    match kind.split("/"):
        case ["blackjack-payout", _]:
            return format_amount(winnings(rules, _stake(asked["chips"]), rules.blackjack_pays))
        case ["insurance", own] if rules.insurance:
            most = most_insurance(rules, _stake(asked["chips"]))
            return format_amount(most if own.startswith("most") else 2 * most)
        case ["dealer-draws", _]:
            must_draw = dealer_must_draw(rules, total_of(parse_cards(asked["cards"])))
            return "hit" if must_draw else "stand"
        case ["side-bets", _]:
            return _on_a_side_bet(house, kind, asked)
        case ["hand-signals", _]:
            said = asked["said"] and Action(asked["said"])
            return action_meant(house, Gesture(asked["gesture"]), said) or "wait"
        case ["calls", "wait_chips" | "wait_play"]:
            return house.procedure.kind_of(FloorCall(asked["call"]))
        case ["irregularities", own]:
            mishap, procedure = MISHAPS[asked["mishap"]], house.procedure
            case = {"irregularity": mishap.irregularity, "gone_too_far": mishap.gone_too_far}
            if own == "who":
                return "floor" if procedure.calls_floor_for(**case) else "dealer"
            return procedure.remedy_for(**case)
        case ["table-routines", _]:
            return _step_after(house, after, kind, asked)
        case [skill, _] if "round" in asked and skill != "next-step":
            try:
                return _on_a_round(house, after, kind, asked)
            except BlackjackError:
                assert house is not after
    return UNKNOWN


def _assert_right_in_words(before, after, question, form):
    """For those whose values are only letters or names."""
    asked, was, words = question.given["asked"], question.given["was"], form.words(question.key)
    match question.kind.split("/"):
        case ["next-step", _]:
            states = list(states_from(after, _round(after, after, asked), asked["shoe"]))
            state = next(state for state in states if len(state.log) == asked["moves"])
            assert words == instruction(after, state, state.due[0])
            if was and asked["shoe"] == "used" and in_common(before.bets, after.bets):
                habit = read_step(asked["options"][ascii_lowercase.index(was)])
                assert gist(habit) in map(gist, _round(before, after, asked).log)
        case ["chips", how]:
            old, new = (dict(house.chips.chips) for house in (before, after))
            for value in old | new:
                is_so = {"added": value not in old, "removed": value not in new}.get(
                    how, value in old and value in new and old.get(value) != new.get(value)
                )
                assert (format_amount(value) in question.key) == is_so
        case ["calls", _] if "options" in asked:
            assert words == house_call(asked["call"], after.calls).english
            assert not was or form.words(was) == house_call(asked["call"], before.calls).english
        case ["setting", _] if (path := tuple(asked["path"])) in facts(after) and path[0] not in (
            "calls",
            "side_bets",
        ):
            assert words == facts(after)[path].value
            assert form.words(was) == facts(before)[path].value


def assert_sound(before, after, question):
    skill, key, was = BriefingSkill(before), question.key, question.given["was"]
    assert len(question.kind) <= 40
    is_in_words = question.kind.startswith(_CHECKED_IN_WORDS)
    assert is_in_words or answer_under(after, after, question) == key
    # With no bet in common, the old rules are played at the new table's stakes.
    if was not in (None, LAPSED) and in_common(before.bets, after.bets):
        assert answer_under(before, after, question) in (was, UNKNOWN)
    for language in ("en", "ja"):
        with translation.override(language):
            prompt, exhibits, form = skill.pose(after, question.kind, question.given)
            working = skill.explain(after, question.kind, question.given)
            assert prompt and working.result == key
            assert all(in_words(each, after).strip() for each in (*exhibits, *working.steps))
            labels = [option.label for option in getattr(form, "options", ())]
            assert len(set(labels)) == len(labels)
            _assert_right_in_words(before, after, question, form)
    assert form.read(sent_for(form, key)).value == key
    if was not in (None, key):
        mistake = skill.diagnose(after, question, form.read(sent_for(form, was)).value)
        assert mistake.code == OLD_RULE
    for miss in [each for each in near_misses(form, key) if each != was][:3]:
        mistake = skill.diagnose(after, question, miss)
        assert mistake is None or (mistake.text and mistake.code != OLD_RULE)


def checked_briefing(before, after, seed=0):
    """Its changes, and its questions as they come back from the database."""
    changes = changes_between(before, after)
    questions = [
        Question(each.kind, *json.loads(json.dumps([each.given, each.key])))
        for each in questions_on(before, after, seed)
    ]
    for question in questions:
        assert_sound(before, after, question)
    on_changes = [each for each in questions if each.given["was"] != each.key]
    due = {change.path for change in changes if change.is_asked} - {REMEDY_SET}
    due |= set(remedies_brought(before, after))
    assert {tuple(each.given["about"]) for each in on_changes} == due
    assert 3 * len(on_changes) >= 2 * len(questions)
    assert len({json.dumps([each.kind, each.given["asked"]]) for each in questions}) == len(
        questions
    )
    for change in changes:
        assert render_to_string("trainer/briefing/change.html", {"change": change}).strip()
        if change.example:
            assert change.example.before.sentence != change.example.after.sentence or (
                change.path == ("chips",)
            )
    return changes, questions
