"""Something has gone wrong. What is this house's remedy, and who applies it?"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.conduct import Procedure
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import (
    AFTER_SETTLEMENT,
    BEFORE_SETTLEMENT,
    IN_SETS,
    ONLY_IN_TIME,
    OUTSIDE_LIMITS,
    POSSIBLE_REMEDIES,
    REMEDY_SETS,
    Irregularity,
    Remedy,
)
from tables.blackjack.money import format_amount, parse_amount
from tables.wording.irregularities import IRREGULARITIES, REMEDIES, SET_NAMES, WRITTEN_REMEDIES
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Exhibit, Grid, Printed, Row
from trainer.drills.exhibits.layout import layout_of_cards
from trainer.drills.exhibits.sketches import amount_shown, hand_of, limits_shown, sketch, usual_bets
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .situations import AMOUNT_LABELS, MISHAPS, Mishap

_I, _R = Irregularity, Remedy
FAULTS_BY_KIND: dict[str, Collection[Irregularity]] = {
    "shoe": (_I.TWO_CARDS, _I.SHOE_RUNS_OUT, _I.FACE_UP_CARD, _I.UNSEEN_CARD, _I.EXPOSED_CARD),
    "deal": (_I.IMPROPER_CARD, _I.WRONG_ORDER, _I.NO_CARD, _I.ONE_CARD),
    "play": (_I.DEALER_OVERDRAWS, _I.OFFER_MISSED, _I.DEALER_HAND_SHOWN, _I.HAND_SKIPPED),
    "bets": (_I.BET_CHANGED, _I.WRONG_STAKE, *OUTSIDE_LIMITS),
    "settled": AFTER_SETTLEMENT,
    "who": IN_SETS,
}
_OPTIONS = 4
# Doing one of a pair is near enough doing the other that they are never offered together.
_ALIKE = (
    {_R.FINISH_THEN_SHUFFLE, _R.CUT_AND_FINISH},
    {_R.SETTLE_IN_FULL, _R.SETTLE_AND_WARN},
    {_R.CORRECT_DIFFERENCE, _R.PAY_AGAIN},
    {_R.NEXT_CARD, _R.OFFER_CARD},
)
_SEEN_OR_NOT = {_I.UNSEEN_CARD: _I.EXPOSED_CARD, _I.EXPOSED_CARD: _I.UNSEEN_CARD}


def _remedy_of(procedure: Procedure, mishap: Mishap) -> Remedy:
    return procedure.remedy_for(mishap.irregularity, gone_too_far=mishap.gone_too_far)


def _options(key: Remedy, mishap: Mishap, random: Random) -> list[str]:
    # That one is a rule for finding the remedy, and could come to the same as another option.
    remedies = [
        _R.NEXT_CARD if remedy is _R.AS_DRAWN_IN_ERROR else remedy
        for remedy in POSSIBLE_REMEDIES[mishap.irregularity]
    ]
    options = [key]
    for remedy in random.sample(remedies, len(remedies)):
        if remedy not in options and not any({remedy, other} in _ALIKE for other in options):
            options.append(remedy)
    options = options[:_OPTIONS]
    return list(map(str, random.sample(options, len(options))))


def _mistake_in(procedure: Procedure, mishap: Mishap, answer: Remedy) -> Mistake | None:
    fault = mishap.irregularity
    if answer is _R.CALL_FLOOR:
        return Mistake("remedy_not_known", _("This house does have a set remedy for it."))
    if answer in ONLY_IN_TIME and answer is procedure.written_remedy(fault):
        return Mistake(
            "too_late_to_mend", _("That remedy has a condition, and it is not met here.")
        )
    if answer is _R.VOID_ROUND and procedure.written_remedy(fault) in ONLY_IN_TIME:
        return Mistake("voided_too_soon", _("This round can still be saved."))
    for name in REMEDY_SETS if fault in IN_SETS else ():
        if answer is not _remedy_of(replace(procedure, remedy_set=name, remedies={}), mishap):
            continue
        if name == procedure.remedy_set:
            return Mistake(
                "remedy_changed", _("That is in the set, but this house has changed it.")
            )
        words = _("That is the remedy in another set, “%(set)s”, which this house does not use.")
        return Mistake("other_sets_remedy", words % {"set": SET_NAMES[name]})
    if fault in _SEEN_OR_NOT and answer is procedure.remedy_for(_SEEN_OR_NOT[fault]):
        return Mistake("seen_or_unseen", _("The remedy turns on whether the card has been seen."))
    return None


def _who(procedure: Procedure, mishap: Mishap) -> str:
    calls = procedure.calls_floor_for(mishap.irregularity, gone_too_far=mishap.gone_too_far)
    return "floor" if calls else "dealer"


def _source(procedure: Procedure) -> Printed:
    changed = _("With this house’s changes") if procedure.remedies else ""
    return Printed(str(SET_NAMES[procedure.remedy_set]), changed)


def _picture(house: House, given: Json) -> list[Exhibit]:
    hands = given["hands"]
    if len(hands) > 2:
        return [layout_of_cards(*(hand_of(hand).cards for hand in hands))]
    is_loose_card = MISHAPS[given["mishap"]].irregularity in FAULTS_BY_KIND["shoe"]
    labels = ("" if is_loose_card else _("Dealer"), _("Player"))
    things: list[Exhibit] = [
        hand_of(hand, label) for hand, label in zip(hands, labels, strict=False) if hand
    ]
    for name, amount in given["amounts"]:
        things.append(amount_shown(house, parse_amount(amount), str(AMOUNT_LABELS[name])))
    return [Row(things)]


def _who_rule(procedure: Procedure) -> str:
    if procedure.mended_by == "floor":
        return _("In this house you stop and call the floor first, whatever the remedy.")
    return _(
        "In this house you apply the remedy yourself before settlement. After settlement, "
        "or where no remedy is set, you call the floor."
    )


def _entries(procedure: Procedure, title: str, faults: list[Irregularity]) -> Grid:
    rows = [
        (str(IRREGULARITIES[fault]), str(WRITTEN_REMEDIES[procedure.written_remedy(fault)]))
        for fault in faults
    ]
    return Grid((title, _("Remedy")), rows, is_figures=False)


def _manual(house: House, title: str, faults: Collection[Irregularity]) -> list[Exhibit]:
    """Every remedy, even for a fault that is never asked: the rest are said to be the floor's."""
    listed = [each for each in faults if house.procedure.written_remedy(each) is not _R.CALL_FLOOR]
    return [_entries(house.procedure, title, listed)] if listed else []


class Irregularities(Skill):
    name = "irregularities"
    group = Group.PROCEDURE
    place = 40
    depends_on = (
        "procedure.mended_by",
        "procedure.remedy_set",
        "procedure.remedies",
        "procedure.under_minimum",
        "procedure.over_maximum",
    )
    title = gettext_lazy("Irregularities")
    kinds = (
        Kind("shoe", 1, gettext_lazy("Cards from the shoe")),
        Kind("deal", 1, gettext_lazy("Faults in the deal")),
        Kind("play", 2, gettext_lazy("Slips during play")),
        Kind("bets", 2, gettext_lazy("Wrong bets and stakes")),
        Kind("settled", 3, gettext_lazy("After settlement")),
        Kind("who", 3, gettext_lazy("Mend it or call the floor")),
    )
    target_milliseconds = 12000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        yield _(
            "An irregularity is anything that breaks the proper course of a round, such as a "
            "card drawn in error. Each house sets its remedies, so never make one up. "
            "To void a hand or a round is to cancel it and return the stakes."
        )
        yield Row([hand_of("x", _("Unseen")), hand_of("9H", _("Exposed"))])
        yield _who_rule(house.procedure)
        yield _source(house.procedure)
        yield from _manual(house, _("Before settlement"), BEFORE_SETTLEMENT)
        yield from _manual(house, _("After settlement"), AFTER_SETTLEMENT)
        yield from _manual(house, _("House practice on limits"), OUTSIDE_LIMITS)
        yield _("For whatever is not listed here, the floor decides.")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        procedure = house.procedure
        # Where the floor is always called first, there would be nothing to decide.
        if kind == "who" and procedure.mended_by == "floor":
            return None
        name = random.choice(
            [n for n in MISHAPS if MISHAPS[n].irregularity in FAULTS_BY_KIND[kind]]
        )
        mishap = MISHAPS[name]
        remedy = _remedy_of(procedure, mishap)
        if not mishap.is_possible(house) or not self._suits(kind, mishap, remedy, random):
            return None
        hands = sketch(house, mishap.cards, random)
        amounts = mishap.amounts(house, random.choice(usual_bets(house)))
        if hands is None or any(amount <= 0 for amount in amounts.values()):
            return None
        written = [[label, format_amount(amount)] for label, amount in amounts.items()]
        given: dict[str, Json] = {"mishap": name, "hands": hands, "amounts": written}
        if kind == "who":
            return Question(kind, given, _who(procedure, mishap))
        return Question(kind, given | {"options": _options(remedy, mishap, random)}, str(remedy))

    def _suits(self, kind: str, mishap: Mishap, remedy: Remedy, random: Random) -> bool:
        if remedy is _R.OFFER_CARD and mishap.irregularity is _I.DEALER_OVERDRAWS:
            # Nobody is left to pass the card to.
            return False
        if kind == "who":
            return mishap.irregularity in AFTER_SETTLEMENT or random.random() < 0.5
        # A set with many blanks would otherwise reward always leaving it to the floor.
        return remedy is not _R.CALL_FLOOR or (kind != "settled" and random.random() < 0.25)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        mishap = MISHAPS[given["mishap"]]
        shown = [str(mishap.words), *_picture(house, given)]
        if mishap.irregularity in OUTSIDE_LIMITS:
            shown.insert(1, limits_shown(house))
        elif kind != "who":
            shown.append(_source(house.procedure))
        if kind == "who":
            options = [
                Option("dealer", _("Put it right yourself")),
                Option("floor", _("Stop and call the floor")),
            ]
            return Posed(_("In this house, what do you do first?"), shown, OneOf(options))
        options = [Option(each, str(REMEDIES[Remedy(each)])) for each in given["options"]]
        return Posed(_("What is this house’s remedy?"), shown, OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        procedure, mishap = house.procedure, MISHAPS[given["mishap"]]
        faults = [mishap.irregularity]
        if procedure.written_remedy(mishap.irregularity) is _R.AS_DRAWN_IN_ERROR:
            faults.append(_I.EXPOSED_CARD if mishap.gone_too_far else _I.UNSEEN_CARD)
        steps: list[Exhibit] = [_entries(procedure, _("Irregularity"), faults)]
        if kind == "who":
            return Explanation([*steps, _who_rule(procedure)], _who(procedure, mishap))
        if _who(procedure, mishap) == "floor":
            steps.append(_("Stop and call the floor before you touch anything."))
        return Explanation(steps, str(_remedy_of(procedure, mishap)))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if answer == "dealer":
            return Mistake("floor_not_called", _("This one is not yours to mend alone."))
        if answer == "floor":
            return Mistake("floor_called_needlessly", _("This house leaves this one to you."))
        return _mistake_in(house.procedure, MISHAPS[question.given["mishap"]], Remedy(answer))
