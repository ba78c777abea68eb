"""Which call does this moment need, and must the dealer wait for the floor after it?"""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import ACE
from tables.blackjack.formats.spelling import half_width
from tables.blackjack.house.conduct import ALERT, APPROVAL, FloorCall
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.moves import Offer
from tables.blackjack.options import is_offered_against
from tables.wording.calls import Spoken, house_call
from tables.wording.floor_calls import CALL_KIND_MEANINGS, CALL_KINDS, floor_call
from tables.wording.sentences import labelled
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json, read_piles, write_piles
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Chips, Exhibit, Grid, Printed, Row
from trainer.drills.exhibits.calls import CallToHear
from trainer.drills.exhibits.sketches import amount_shown, hand_of, limits_shown, sketch
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .call_moments import (
    AFTER_EARLY_SURRENDER,
    WHEN,
    amounts_for,
    chips_for,
    is_made,
    moment_for,
    when_called,
)
from .mistakes import StepMistake

_OPTIONS = 4
_BETTING = ("place_your_bets", "no_more_bets")
_ENDINGS = ("dealer_blackjack", "dealer_busts", "dealer_pushes", "void")
_OFFERS = ("early_surrender", "even_money", "insurance", "insurance_closed", "no_blackjack")
_CHIPS = (FloorCall.CHANGE, FloorCall.BUY_IN, FloorCall.COLOR_UP, FloorCall.FOREIGN_CHIPS)
_PLAY = (FloorCall.BET_AT_LIMIT, FloorCall.DOUBLE_FOR_LESS, FloorCall.DOUBLE_HARD_12)
_ASKED: dict[str, tuple[str, ...]] = {
    "round": (*_BETTING, *_ENDINGS, "shuffle"),
    "dealer_22": ("dealer_pushes", "dealer_pushes", "dealer_busts"),
    "offers": _OFFERS,
    "floor": (*_CHIPS, *_PLAY),
    "wait_chips": _CHIPS,
    "wait_play": (*_PLAY, FloorCall.SHUFFLE),
}
_PICTURED = {"dealer_blackjack": "KS AH", "dealer_busts": "TD 6C 9H"}
_WAITING = ("wait_chips", "wait_play")
# Calls that a dealer could also defend at the moment of another, so they are not set against it.
_ALSO_TRUE: dict[str, tuple[str, ...]] = {
    "even_money": ("insurance", "early_surrender"),
    "insurance": ("no_blackjack",),
    FloorCall.COLOR_UP: (FloorCall.CHANGE,),
    FloorCall.BUY_IN: (FloorCall.CHANGE,),
    FloorCall.FOREIGN_CHIPS: (FloorCall.CHANGE,),
    FloorCall.DOUBLE_FOR_LESS: (FloorCall.BET_AT_LIMIT,),
    FloorCall.DOUBLE_HARD_12: (FloorCall.BET_AT_LIMIT,),
}


class _OneCall(OneOf):
    @property
    def is_wordy(self) -> bool:
        """A line each: in a narrow button a call breaks in the middle of a word."""
        return True


def _spoken(house: House, call: str) -> Spoken:
    if call in WHEN:
        return house_call(call, house.calls)
    return floor_call(FloorCall(call), house.calls)


def sound_of(house: House, call: str) -> str:
    """Two calls that differ only in case, width or punctuation are one call when spoken."""
    return "".join(filter(str.isalnum, half_width(_spoken(house, call).english).casefold()))


def _options(house: House, kind: str, call: str, random: Random) -> list[str]:
    pool = (*_OFFERS, "dealer_blackjack", "no_more_bets") if kind == "offers" else _ASKED[kind]
    pool = _ENDINGS if kind == "dealer_22" else pool
    made = [other for other in pool if is_made(house, other)]
    barred = {sound_of(house, each) for each in (call, *_ALSO_TRUE.get(call, ()))}
    others = {
        sound_of(house, other): other for other in made if sound_of(house, other) not in barred
    }
    options = [call, *random.sample(list(others.values()), min(len(others), _OPTIONS - 1))]
    return random.sample(options, len(options))


def _scene(house: House, given: Json) -> list[Exhibit]:
    call, rules = given["call"], house.rules
    moment = moment_for(house, call)
    hands = zip(given["hands"], (_("Dealer"), _("Player")), strict=False)
    things: list[Exhibit] = [hand_of(hand, label) for hand, label in hands if hand]
    for amount, label in zip(given["amounts"], moment.amounts, strict=True):
        things.append(amount_shown(house, parse_amount(amount), str(label)))
    if given["chips"]:
        things.append(Chips(read_piles(given["chips"])))
    shown: list[Exhibit] = [str(moment.words)]
    if call == "insurance" and is_offered_against(rules, Offer.EARLY_SURRENDER, ACE):
        shown.append(str(AFTER_EARLY_SURRENDER))
    if call == FloorCall.BET_AT_LIMIT:
        shown.append(limits_shown(house))
    return [*shown, Row(things)] if things else shown


def _table_of(house: House, calls: list[str]) -> Grid:
    spoken = {call: _spoken(house, call) for call in calls}
    rows = [
        (CallToHear(words.english), labelled(words.gloss, str(when_called(house, call))))
        for call, words in spoken.items()
    ]
    return Grid((_("Call"), _("When")), rows, is_figures=False)


class Calls(Skill):
    name = "calls"
    group = Group.PROCEDURE
    place = 30
    depends_on = ("calls", "dealer_22", "procedure.floor_calls")
    title = gettext_lazy("The dealer’s calls")
    kinds = (
        Kind("round", 1, gettext_lazy("From bets to shuffle")),
        Kind("offers", 2, gettext_lazy("With an ace or a ten up")),
        Kind("dealer_22", 2, gettext_lazy("The dealer has 22")),
        Kind("floor", 2, gettext_lazy("Calls to the floor")),
        Kind("wait_chips", 3, gettext_lazy("Alert or approval: cash and chips")),
        Kind("wait_play", 3, gettext_lazy("Alert or approval: in play")),
    )
    target_milliseconds = 6000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        in_order = (*_BETTING, *_OFFERS, *_ENDINGS)
        yield _("A call tells the whole table what is happening. Say it clearly, every time.")
        yield Row([hand_of(hand, _spoken(house, call).english) for call, hand in _PICTURED.items()])
        yield _table_of(house, [call for call in in_order if is_made(house, call)])
        about = {
            ALERT: _("These calls to your supervisor, the floor, are alerts: call it and go on."),
            APPROVAL: _("These need the floor’s approval: call it, and wait for the answer."),
        }
        for kind, words in about.items():
            calls = [call for call in FloorCall if house.procedure.kind_of(call) == kind]
            if made := [str(call) for call in calls if is_made(house, call)]:
                yield words
                yield _table_of(house, made)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        call = str(random.choice(_ASKED[kind]))
        if not is_made(house, call) or (kind == "dealer_22" and house.rules.dealer_22 != "push"):
            return None
        hands = sketch(house, moment_for(house, call).cards, random)
        amounts = amounts_for(house, call, random)
        if hands is None or amounts is None:
            return None
        given: dict[str, Json] = {
            "call": call,
            "hands": hands,
            "amounts": list(map(format_amount, amounts)),
            "chips": write_piles(chips_for(house, call, random)),
        }
        if kind in _WAITING:
            return Question(kind, given, house.procedure.kind_of(FloorCall(call)))
        options = list(map(str, _options(house, kind, call, random)))
        return Question(kind, given | {"options": options}, call) if len(options) > 1 else None

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        scene = _scene(house, given)
        if kind in _WAITING:
            options = [
                Option(each, str(CALL_KINDS[each]), str(CALL_KIND_MEANINGS[each]))
                for each in (ALERT, APPROVAL)
            ]
            prompt = _("In this house, is this call an alert or an approval?")
            said = _spoken(house, given["call"])
            return Posed(prompt, [*scene, Printed(said.english, said.gloss)], OneOf(options))
        spoken = {call: _spoken(house, call) for call in given["options"]}
        options = [Option(call, words.english, words.gloss) for call, words in spoken.items()]
        prompt = _("What do you call to the floor?") if kind == "floor" else _("What do you call?")
        return Posed(prompt, scene, _OneCall(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        call = given["call"]
        if kind not in _WAITING:
            return Explanation([_table_of(house, [call])], call)
        result = house.procedure.kind_of(FloorCall(call))
        rule = Printed(str(CALL_KINDS[result]), str(CALL_KIND_MEANINGS[result]))
        return Explanation([_table_of(house, [call]), rule], result)

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if answer == ALERT:
            return Mistake("went_on_unapproved", _("You went on without the floor’s approval."))
        if answer == APPROVAL:
            return Mistake(
                "waited_on_alert", _("You held up the game for a call that is an alert.")
            )
        if (question.key, answer) == ("dealer_pushes", "dealer_busts"):
            return StepMistake.CALLED_22_BUST.mistake
        words = {"call": _spoken(house, answer).english, "when": when_called(house, answer)}
        return Mistake("wrong_call", _("“%(call)s” is for another moment: %(when)s.") % words)
