"""A real round, stopped at a step. What does the dealer do next?"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from string import ascii_lowercase

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import parse_cards
from tables.blackjack.formats.step_names import read_step, write_step
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action, FollowChoice
from tables.blackjack.round import Due, Round
from tables.wording import rules as lines
from tables.wording.settlements import pay_order_line
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.dealing.step_words import gloss, instruction, words_for
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Exhibit, Listed, Printed
from trainer.drills.exhibits.layout import layout_of, layout_of_cards
from trainer.drills.rounds import read_round, write_round
from trainer.drills.skill import PREMIUM_SETTINGS, Explanation, Group, Kind, Posed, Question, Skill

from .foreign_steps import OWN_RULES
from .mistakes import StepMistake
from .round_in_words import deciding_rules, order_of_a_round, situation
from .stopped_rounds import dealers_step, parts_of, round_for, states_from
from .wrong_steps import gist, slips_under, wrong_steps

WRONG_OPTIONS = 3
_WAIT_FOR_BACKER = "FollowChoice"


def _state(house: House, given: Json) -> Round:
    states = states_from(house, read_round(house, given["round"]), given["shoe"])
    return next(islice(states, given["moves"], None))


def _options(given: Json) -> dict[str, Due]:
    """Letters stand for the steps, so that a value says nothing about its step."""
    return dict(zip(ascii_lowercase, map(_read_option, given["options"]), strict=False))


def _write_option(step: Due) -> Json:
    """The engine has no name for a wait for a backer, since no round stores one."""
    if isinstance(step, FollowChoice):
        return {"step": _WAIT_FOR_BACKER, "at": [step.spot, step.hand, step.bettor, step.action]}
    return write_step(step)


def _read_option(stored: Json) -> Due:
    if stored["step"] == _WAIT_FOR_BACKER:
        spot, hand, bettor, action = stored["at"]
        return FollowChoice(spot, hand, bettor, Action(action), {})
    return read_step(stored)


def _shoe_for(house: House, kind: str, random: Random) -> str:
    burns = house.burn > 0 and house.shuffler == "shoe"
    shoes = {
        "dealing": ["used"] * 9 + ["new"] * burns,
        "clearing": ["used", "last"],
        "relief": ["relief"],
    }
    return random.choice(shoes.get(kind, ["used"]))


def _is_of_kind(kind: str, state: Round, due: Due) -> bool:
    return bool(slips_under(kind, state)) if kind in OWN_RULES else kind in parts_of(state, due)


class NextStep(Skill):
    name = "next-step"
    group = Group.PROCEDURE
    place = 10
    depends_on = (
        "dealer_hits_soft_17",
        "dealer_22",
        "hole_card",
        "peek_under",
        "blackjack_always_wins",
        "even_money_against_ten",
        "blackjack_takes",
        "blackjack_pays",
        "insurance",
        "even_money",
        "surrender",
        "surrender_against_ace",
        "max_split_hands",
        "resplit_aces",
        "hit_split_aces",
        *PREMIUM_SETTINGS,
        "side_bets",
        "shuffler",
        "burn",
        "procedure.burn_at_relief",
        "procedure.pay_order",
    )
    title = gettext_lazy("What comes next")
    kinds = (
        Kind("dealing", 1, gettext_lazy("Opening and dealing")),
        Kind("turns", 1, gettext_lazy("The players' turns")),
        Kind("dealer", 1, gettext_lazy("The dealer's hand")),
        Kind("blackjacks", 2, gettext_lazy("Players' blackjacks")),
        Kind("settling", 2, gettext_lazy("Settling the hands")),
        Kind("clearing", 2, gettext_lazy("Clearing the table")),
        Kind("sure_blackjacks", 2, gettext_lazy("A blackjack that always wins")),
        Kind("dealer_22", 2, gettext_lazy("The dealer has 22")),
        Kind("shuffler", 2, gettext_lazy("Continuous shuffler")),
        Kind("relief", 2, gettext_lazy("Taking over a table")),
        Kind("side_bets", 3, gettext_lazy("Settling side bets")),
        Kind("offers", 3, gettext_lazy("Offers and the check for blackjack")),
        Kind("splits", 3, gettext_lazy("Splits and doubles")),
        Kind("no_peek", 3, gettext_lazy("A hole card that is not checked")),
        Kind("even_money_ten", 3, gettext_lazy("Even money against a ten")),
        Kind("waiting_bust", 3, gettext_lazy("A bust that waits")),
        Kind("waiting_side_bets", 3, gettext_lazy("A side bet that waits")),
        Kind("backers_asked", 3, gettext_lazy("Backers are asked")),
        Kind("backers", 3, gettext_lazy("A spot with backers")),
    )
    target_milliseconds = 8000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        rules = house.rules
        hands = map(parse_cards, ("TS 6H", "9D 9C", "4H 7S")[: rules.spots])
        up = parse_cards("8D")
        yield _("Every round runs in the same order. You are the dealer: spot 1 is on your left.")
        yield layout_of_cards([*up, None] if rules.has_hole_card else up, *hands)
        yield Listed(order_of_a_round(house), is_numbered=True)
        yield Printed(lines.hole_card_line(rules), pay_order_line(house))

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if kind == "side_bets" and not house.rules.side_bets:
            return None
        if kind in OWN_RULES and not OWN_RULES[kind].applies_to(house):
            return None
        round = round_for(house, kind, random)
        if round is None:
            return None
        shoe = _shoe_for(house, kind, random)
        # By type of step first, or the commonest steps would crowd out the rest.
        stops: dict[type, list[tuple[Round, Due]]] = {}
        for state in states_from(house, round, shoe):
            if (due := dealers_step(state)) and _is_of_kind(kind, state, due):
                stops.setdefault(type(due), []).append((state, due))
        if not stops:
            return None
        weights = [len(found) ** 0.5 for found in stops.values()]
        state, due = random.choice(random.choices(list(stops.values()), weights)[0])
        wrong = wrong_steps(state)
        if len(wrong) < 2:
            return None
        # What a dealer from another house would do is always among the options.
        sure = [wrong.pop(random.choice(slips_under(kind, state)))] if kind in OWN_RULES else []
        others = random.sample(list(wrong.values()), min(WRONG_OPTIONS - len(sure), len(wrong)))
        options = [(due, None), *sure, *others]
        random.shuffle(options)
        given = {
            "round": write_round(round),
            "shoe": shoe,
            "moves": len(state.log),
            "options": [_write_option(step) for step, _mistake in options],
            "slips": [each.mistake.code if each else "" for _step, each in options],
        }
        return Question(kind, given, ascii_lowercase[options.index((due, None))])

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        state = _state(house, given)
        shown: list[Exhibit] = []
        if rules := deciding_rules(house, state):
            shown.append(Printed(rules[0], " · ".join(rules[1:])))
        if state.spots:
            shown.append(layout_of(house, state))
        shown.append("\n".join(situation(house, state, given["shoe"])))
        options = [
            Option(value, instruction(house, state, step), gloss(house, step))
            for value, step in _options(given).items()
        ]
        return Posed(_("You are dealing. What do you do next?"), shown, OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        state = _state(house, given)
        values = {gist(step): value for value, step in _options(given).items()}
        due = next(step for step in state.due if gist(step) in values)
        return Explanation([words_for(house, state, due).reason], values[gist(due)])

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        code = question.given["slips"][ascii_lowercase.index(answer)]
        known = StepMistake.__members__.get(code.upper())
        return known.mistake if known else None
