"""What is the player asking for, and is it a signal that the dealer may act on?"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import Card, format_cards, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action
from tables.blackjack.options import can_double_on
from tables.blackjack.scripting import SpotScript
from tables.wording.names import ACTIONS
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.dealing.signals import (
    GESTURES,
    SAYINGS,
    Gesture,
    Signal,
    action_meant,
    actions_in_use,
    is_spoken,
    signal_for,
)
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Cards, Exhibit, Listed, Row
from trainer.drills.ranks import doubling_two
from trainer.drills.rounds import deal_alone
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .turns import turns_of

WAIT = "wait"
# Hands on which a player might really ask for each action.
_HANDS = {
    Action.HIT: ("T2", "94", "Q5", "K6", "A6", "64", "88"),
    Action.STAND: ("T2", "94", "Q5", "K6", "A6", "J7", "99"),
    Action.DOUBLE: ("64", "73", "65", "92", "55", "A6"),
    Action.SPLIT: ("88", "99", "77", "44", "55", "AA"),
    Action.SURRENDER: ("T6", "97", "Q5", "K6", "88"),
}
_ASKED_FOR = {
    "hit_or_stand": (Action.HIT, Action.STAND),
    "with_chips": (Action.DOUBLE, Action.SPLIT),
    "surrender": (Action.SURRENDER,),
    "pair": (Action.DOUBLE, Action.SPLIT),
    "words": (Action.HIT, Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT),
    "surrender_form": (Action.SURRENDER,),
}


def _performance(
    house: House, kind: str, action: Action, random: Random
) -> tuple[Gesture, Action | None]:
    """What the player does, and what the player says."""
    gesture = GESTURES[action]
    match kind:
        case "pair":
            return random.choice((gesture, gesture, Gesture.CHIPS_ONLY)), None
        case "words":
            return random.choice((gesture, Gesture.STILL)), action
        case "surrender_form":
            return random.choice(((gesture, None), (Gesture.STILL, action)))
    return (Gesture.STILL, action) if is_spoken(house, action) else (gesture, None)


def _pairs_that_double(house: House) -> list[str]:
    """The usual ones if the house allows any, with fives last."""

    def allowed(ranks: str) -> list[str]:
        pairs = (tuple(map(Card, rank * 2, "SD")) for rank in ranks)
        return [pair[0].rank * 2 for pair in pairs if can_double_on(house.rules, pair)]

    return allowed("455") or allowed("T987236")


def _read(given: Json) -> tuple[Gesture, Action | None]:
    return Gesture(given["gesture"]), Action(given["said"]) if given["said"] else None


def _named(house: House, action: Action) -> Signal:
    signal = signal_for(house, action)
    caption = _("Said aloud") if is_spoken(house, action) else signal.description
    return replace(signal, label=str(ACTIONS[action]), caption=caption)


def _surrender_rule(house: House) -> str:
    if is_spoken(house, Action.SURRENDER):
        return _("At this house a surrender must be spoken.")
    return _("At this house a surrender needs a hand signal.")


def _reason_to_wait(house: House, given: Json) -> Mistake:
    gesture, said = _read(given)
    if gesture is Gesture.CHIPS_ONLY:
        words = _("Chips alone on this pair could mean a double or a split. Ask for the fingers.")
        return Mistake("guessed_from_chips", words)
    if gesture is Gesture.LINE or said is Action.SURRENDER:
        return Mistake("surrender_form", _surrender_rule(house))
    return Mistake("acted_on_words", _("Words alone are not enough. Ask for the hand signal."))


class HandSignals(Skill):
    name = "hand-signals"
    group = Group.CARDS
    place = 60
    depends_on = ("surrender", "max_split_hands", "procedure.surrender_signal")
    title = gettext_lazy("Hand signals")
    kinds = (
        Kind("hit_or_stand", 1, gettext_lazy("Hit or stand")),
        Kind("with_chips", 1, gettext_lazy("Signals with chips")),
        Kind("surrender", 1, gettext_lazy("Surrender")),
        Kind("words", 2, gettext_lazy("Words, with or without a signal")),
        Kind("pair", 2, gettext_lazy("A pair that may double or split")),
        Kind("surrender_form", 2, gettext_lazy("A surrender, spoken or signalled")),
    )
    target_milliseconds = 3000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        in_use = actions_in_use(house)
        yield _("Players show each decision by hand, so that the cameras see it too.")
        yield Row([_named(house, action) for action in in_use])
        if Action.SURRENDER in in_use:
            yield _surrender_rule(house)
        yield _("No card leaves the shoe on words alone. Wait, and ask for the signal.")
        yield Signal(Gesture.STILL, str(SAYINGS[Action.HIT]), caption=_("Wait and ask"))
        if Action.SPLIT in in_use and (pairs := _pairs_that_double(house)):
            if pairs[-1] == "55":
                yield _("Chips beside a pair of fives could be a double or a split. Never guess.")
            else:
                yield _("Chips beside this pair could be a double or a split. Never guess.")
            unclear = Signal(Gesture.CHIPS_ONLY, caption=_("Wait and ask"))
            yield Row([Cards(tuple(map(Card, pairs[-1], "SD"))), unclear])

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        action, in_use = random.choice(_ASKED_FOR[kind]), actions_in_use(house)
        needed = _ASKED_FOR[kind] if kind == "pair" else (action,)
        if any(each not in in_use for each in needed):
            return None
        if kind == "pair":
            ranks = random.choice(_pairs_that_double(house) or ["55"])
        elif action is Action.DOUBLE:
            ranks = doubling_two(house, random, _HANDS[action])
        else:
            ranks = random.choice(_HANDS[action])
        round = deal_alone(house, SpotScript([ranks]), random)
        turn = next(turns_of(house, round)) if round else None
        if turn is None or any(each not in turn.actions for each in needed):
            return None
        gesture, said = _performance(house, kind, action, random)
        given = {"cards": format_cards(turn.hand.cards), "gesture": gesture, "said": said}
        return Question(kind, given, action_meant(house, gesture, said) or WAIT)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        in_use = actions_in_use(house)
        options = [Option(action, str(ACTIONS[action])) for action in in_use]
        options.append(Option(WAIT, _("Wait and ask")))
        gesture, said = _read(given)
        signal = Signal(gesture, str(SAYINGS[said]) if said else "")
        shown: list[Exhibit] = [Row([Cards(parse_cards(given["cards"])), signal])]
        # It is on every question, or else it would give the surrenders away.
        if Action.SURRENDER in in_use:
            shown.append(Listed([_surrender_rule(house)]))
        return Posed(_("How do you read this player?"), shown, OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        action = action_meant(house, *_read(given))
        if action:
            return Explanation([_named(house, action)], action)
        gesture, said = _read(given)
        wanted = _ASKED_FOR["pair"] if gesture is Gesture.CHIPS_ONLY else [said or Action.SURRENDER]
        proper = Row([_named(house, each) for each in wanted])
        return Explanation([_reason_to_wait(house, given).text, proper], WAIT)

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if question.key == WAIT:
            return _reason_to_wait(house, question.given)
        if answer == WAIT and is_spoken(house, Action(question.key)):
            return Mistake("surrender_form", _surrender_rule(house))
        if answer == WAIT:
            return Mistake("signal_missed", _("That was a clear signal, so you may act on it."))
        if {answer, question.key} == {Action.DOUBLE, Action.SPLIT}:
            return Mistake("fingers", _("One finger is a double, and two fingers are a split."))
        if {answer, question.key} == {Action.HIT, Action.STAND}:
            return Mistake("tap_or_wave", _("A tap asks for a card, and a wave refuses one."))
        if (question.key, answer) == (Action.DOUBLE, Action.HIT):
            return Mistake("chips_missed", _("The chips beside the bet make this a double."))
        return None
