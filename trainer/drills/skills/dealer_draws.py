"""Does the dealer hit this hand, or stand?"""

from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import RANKS, Card, format_cards, parse_cards, total_of
from tables.blackjack.house import House
from tables.blackjack.moves import Action
from tables.blackjack.procedure import DEALER_STANDS_ON, dealer_must_draw
from tables.wording.names import ACTIONS, total_text
from tables.wording.rules import dealer_line

from ..answers import OneOf, Option
from ..exhibits import Cards, Exhibit, Printed, Row, Text
from ..notation import Json
from ..rounds import cards_of
from ..skill import Explanation, Group, Kind, Mistake, Posed, Question, Skill


def _action(house: House, cards: tuple[Card, ...]) -> Action:
    return Action.HIT if dealer_must_draw(house.rules, total_of(cards)) else Action.STAND


def _kind_of(cards: tuple[Card, ...]) -> str | None:
    total = total_of(cards)
    if total.is_bust or (len(cards) > 2 and total.best < 14):
        return None
    if total.is_soft:
        return "soft" if abs(total.best - DEALER_STANDS_ON) <= 1 else None
    return "two_cards" if len(cards) == 2 else "three_cards" if len(cards) == 3 else "many_cards"


class DealerDraws(Skill):
    name = "dealer-draws"
    group = Group.CARDS
    place = 20
    title = gettext_lazy("The dealer hits or stands")
    kinds = (
        Kind("two_cards", 1, gettext_lazy("Two cards")),
        Kind("three_cards", 1, gettext_lazy("Three cards")),
        Kind("soft", 2, gettext_lazy("Soft 16, 17 and 18")),
        Kind("many_cards", 2, gettext_lazy("Four cards or more")),
    )
    target_milliseconds = 3000

    def lesson(self, house: House) -> list[Exhibit]:
        hands = map(parse_cards, ("TS 6H", "TD 7C", "AH 6S", "AC 6D KS"))
        return [
            Text(
                _("The dealer has no choices: hit on 16 or less, and stand on a hard 17 or more.")
            ),
            Printed(dealer_line(house.rules)),
            Row(
                [Cards(h, total_text(total_of(h)), str(ACTIONS[_action(house, h)])) for h in hands]
            ),
        ]

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        ranks = (
            "AAAA23456" if kind == "soft" else "AA2233445567TK" if kind == "many_cards" else RANKS
        )
        drawn = cards_of(house, random.choices(ranks, k=7), random) or ()
        # Every hand that the dealer holds on the way to standing.
        hands = [drawn[:2]]
        while len(hands[-1]) < len(drawn) and _action(house, hands[-1]) is Action.HIT:
            hands.append(drawn[: len(hands[-1]) + 1])
        fitting = [hand for hand in hands if hand and _kind_of(hand) == kind]
        if not fitting:
            return None
        hand = random.choice(fitting)
        return Question(kind, {"cards": format_cards(hand)}, _action(house, hand))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        options = [Option(action, str(ACTIONS[action])) for action in (Action.HIT, Action.STAND)]
        shown = [Printed(dealer_line(house.rules)), Cards(parse_cards(given["cards"]))]
        return Posed(_("This is the dealer's hand. Hit or stand?"), shown, OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        cards = parse_cards(given["cards"])
        total = _("The total is %(total)s.") % {"total": total_text(total_of(cards))}
        return Explanation([Text(total), Printed(dealer_line(house.rules))], _action(house, cards))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if answer == Action.HIT:
            return Mistake("card_too_many", _("That is one dealer's card too many."))
        return Mistake("card_too_few", _("That is one dealer's card too few."))


SKILLS = [DealerDraws()]
