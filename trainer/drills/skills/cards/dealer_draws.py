"""Does the dealer hit this hand, or stand?"""

from collections.abc import Callable, Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import RANKS, TENS, Total, format_cards, parse_cards, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action
from tables.blackjack.procedure import DEALER_STANDS_ON, dealer_must_draw, dealers_call
from tables.wording.names import ACTIONS, total_text
from tables.wording.rules import dealer_line
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Cards, Exhibit, Printed, Row
from trainer.drills.ranks import NO_ACES, SMALL_CARDS, dealer_ranks, first_that, total_of_ranks
from trainer.drills.rounds import cards_of
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .running_total import count_up

_SOFT_CARDS = "AAAA234567"


def _is_soft_17(total: Total) -> bool:
    return total.is_soft and total.best == DEALER_STANDS_ON


def _is_close(total: Total) -> bool:
    return 15 <= total.best <= 18


# The ranks to draw from, and which of the hands on the way to standing will do.
_RECIPES: dict[str, tuple[str, Callable[[str, Total], bool]]] = {
    "two_cards": (NO_ACES, lambda ranks, total: len(ranks) == 2 and total.best > 11),
    "three_cards": (NO_ACES, lambda ranks, total: len(ranks) == 3 and 14 <= total.best <= 20),
    "soft": (_SOFT_CARDS, lambda ranks, total: total.is_soft and total.best in {15, 16, 18, 19}),
    "soft_17": (_SOFT_CARDS, lambda ranks, total: _is_soft_17(total)),
    "hard_ace": (
        "AA" + RANKS,
        lambda ranks, total: "A" in ranks and not total.is_soft and _is_close(total),
    ),
    "many_cards": (SMALL_CARDS, lambda ranks, total: 4 <= len(ranks) <= 7 and _is_close(total)),
    "against_player": (RANKS, lambda ranks, total: _is_close(total) and not _is_soft_17(total)),
}


def _action(house: House, total: Total) -> Action:
    return Action.HIT if dealer_must_draw(house.rules, total) else Action.STAND


def _tempting_hand(total: Total, action: Action, random: Random) -> str:
    """A player's hand that the dealer already beats and must hit, or loses to and must stand."""
    seconds = [
        rank
        for rank in NO_ACES
        if (player := total_of_ranks("T" + rank).best) != total.best
        and (player < total.best) == (action is Action.HIT)
    ]
    return random.choice(TENS) + random.choice(seconds)


def _soft_17_rule(house: House) -> str:
    if house.rules.dealer_hits_soft_17:
        return _("At this table the dealer hits a soft 17, and stands on a hard 17.")
    return _("At this table the dealer stands on a soft 17, as on a hard 17.")


def _rule_for(house: House, total: Total) -> str:
    if _is_soft_17(total):
        return _soft_17_rule(house)
    if _action(house, total) is Action.HIT:
        return _("The dealer hits on 16 or less, hard or soft.")
    if total.is_soft:
        return _("The dealer stands on a soft 18 or more.")
    return _("The dealer stands on a hard 17 or more.")


def _examples(house: House, *hands: str) -> Row:
    shown = []
    for cards in map(parse_cards, hands):
        total = total_of(cards)
        call = total_text(dealers_call(house.rules, total))
        shown.append(Cards(cards, call, str(ACTIONS[_action(house, total)])))
    return Row(shown)


class DealerDraws(Skill):
    name = "dealer-draws"
    group = Group.CARDS
    place = 20
    depends_on = ("dealer_hits_soft_17",)
    title = gettext_lazy("The dealer hits or stands")
    kinds = (
        Kind("two_cards", 1, gettext_lazy("Two cards")),
        Kind("three_cards", 1, gettext_lazy("Three cards")),
        Kind("soft", 2, gettext_lazy("Soft hands other than 17")),
        Kind("soft_17", 2, gettext_lazy("Soft 17")),
        Kind("hard_ace", 2, gettext_lazy("An ace that counts 1")),
        Kind("many_cards", 3, gettext_lazy("Four cards or more")),
        Kind("against_player", 3, gettext_lazy("Ahead of or behind a player")),
    )
    target_milliseconds = 3000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        yield _(
            "To hit is to take a card, and to stand is to take no more. The dealer plays "
            "last and has no choices: hit on 16 or less, and stand on a hard 17 or more."
        )
        yield _examples(house, "TS 6H", "TD 7C")
        yield _("A soft hand goes by its higher total.")
        yield _examples(house, "AD 5C", "AS 7H")
        yield _("Only soft 17 differs from house to house, so the felt states the rule.")
        yield Printed(dealer_line(house.rules))
        yield _examples(house, "AH 6S", "2C AD 4S")
        yield _("Count again after every card: a soft hand can turn hard.")
        yield _examples(house, "AC 5D KS", "AH 4C QD 2S")
        yield _("The players' totals never change what the dealer does.")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        pool, fits = _RECIPES[kind]

        def on_the_way() -> str:
            whole = dealer_ranks(house, random, pool)
            return whole[: random.randint(2, len(whole))]

        # The answer is drawn first, so that neither is the better guess.
        wanted = random.choice((Action.HIT, Action.STAND))

        def will_do(ranks: str) -> bool:
            total = total_of_ranks(ranks)
            return fits(ranks, total) and (_is_soft_17(total) or _action(house, total) is wanted)

        ranks = first_that(will_do, on_the_way)
        if ranks is None:
            return None
        total = total_of_ranks(ranks)
        player = _tempting_hand(total, wanted, random) if kind == "against_player" else ""
        cards = cards_of(house, ranks + player, random)
        if cards is None:
            return None
        given = {"cards": format_cards(cards[: len(ranks)])}
        if player:
            given["player"] = format_cards(cards[len(ranks) :])
        return Question(kind, given, _action(house, total))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        options = [Option(action, str(ACTIONS[action])) for action in (Action.HIT, Action.STAND)]
        hands = [Cards(parse_cards(given["cards"]), _("Dealer"))]
        if "player" in given:
            hands.append(Cards(parse_cards(given["player"]), _("Player")))
        shown = [Printed(dealer_line(house.rules)), Row(hands)]
        return Posed(_("Does the dealer hit or stand?"), shown, OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        cards = parse_cards(given["cards"])
        total = total_of(cards)
        steps = [*count_up(cards, dealers_call(house.rules, total)), _rule_for(house, total)]
        if "player" in given:
            steps.append(_("The players' totals never change what the dealer does."))
        return Explanation(steps, _action(house, total))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        cards = parse_cards(question.given["cards"])
        total = total_of(cards)
        if _is_soft_17(total):
            return Mistake("soft_17", _soft_17_rule(house))
        if total.is_soft and answer == Action.HIT:
            return Mistake("soft_hit", _("A soft hand goes by its higher total."))
        if total.best == DEALER_STANDS_ON and any(card.is_ace for card in cards):
            return Mistake("hard_17_hit", _("This 17 is hard: an ace in it can only count 1."))
        if answer == Action.HIT:
            return Mistake("card_too_many", _("That is one dealer's card too many."))
        return Mistake("card_too_few", _("That is one dealer's card too few."))
