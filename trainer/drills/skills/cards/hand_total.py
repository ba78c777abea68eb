"""What does this hand count?"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import BEST_TOTAL, RANKS, Total, format_cards, parse_cards, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Hand
from tables.blackjack.scripting import SpotScript
from tables.blackjack.steps import DEALER, Announce
from tables.wording.names import total_text
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import HandTotal
from trainer.drills.exhibits.basic import Cards, Exhibit, Row
from trainer.drills.exhibits.rule_notes import some_busts_wait
from trainer.drills.ranks import NO_ACES, first_that, is_sensible, total_of_ranks
from trainer.drills.rounds import deal_alone
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .running_total import count_up


class Recipe(NamedTuple):
    sizes: tuple[int, ...]
    pool: str
    aces: int = 0
    fits: Callable[[Total], bool] = lambda total: True
    is_call: bool = True


_RECIPES = {
    "two_cards": Recipe((2,), NO_ACES, is_call=False),
    "three_cards": Recipe((3,), NO_ACES, is_call=False),
    "ace_high": Recipe((2, 3, 3), NO_ACES, 1, lambda total: total.is_soft, is_call=False),
    "ace_low": Recipe((3, 3, 4), NO_ACES, 1, lambda total: not total.is_soft, is_call=False),
    "soft_call": Recipe((2, 3, 3, 4), NO_ACES, 1, lambda total: total.is_soft),
    "hard_call": Recipe((3, 4), NO_ACES, 1, lambda total: not total.is_soft),
    "several_aces": Recipe((3, 4, 4, 5), "A" + RANKS, 2),
    "five_cards": Recipe((4, 5, 5), "A223344556789K"),
    "near_bust": Recipe((4, 5), RANKS, 0, lambda total: abs(total.hard - BEST_TOTAL) <= 2),
    "seven_cards": Recipe((6, 7), "AAA22223334456789Q"),
}


def _key(kind: str, total: Total) -> str:
    return total.as_called().written if _RECIPES[kind].is_call else str(total.best)


def _called(*hands: str) -> Row:
    return Row([Cards(h, caption=total_text(total_of(h))) for h in map(parse_cards, hands)])


class HandTotals(Skill):
    name = "hand-total"
    group = Group.CARDS
    place = 10
    depends_on = ()
    title = gettext_lazy("Hand totals")
    kinds = (
        Kind("two_cards", 1, gettext_lazy("Two cards")),
        Kind("three_cards", 1, gettext_lazy("Three cards")),
        Kind("ace_high", 2, gettext_lazy("An ace that counts 11")),
        Kind("ace_low", 2, gettext_lazy("An ace that counts 1")),
        Kind("soft_call", 3, gettext_lazy("Calling a soft hand")),
        Kind("hard_call", 3, gettext_lazy("Calling a hard hand with an ace")),
        Kind("several_aces", 3, gettext_lazy("Several aces")),
        Kind("five_cards", 4, gettext_lazy("Four or five cards")),
        Kind("near_bust", 4, gettext_lazy("Just live or just bust")),
        Kind("seven_cards", 4, gettext_lazy("Six or seven cards")),
    )
    target_milliseconds = 3000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        yield _(
            "Each player tries to get nearer to 21 than the dealer, without going over. "
            "The dealer calls out the total of every hand, so counting comes first."
        )
        yield _("Cards 2 to 10 count their number. J, Q and K count 10. Suits do not matter.")
        yield _called("4D 9S", "KH 7C", "JS QD")
        if some_busts_wait(house.rules):
            yield _("A hand over 21 is bust, and takes no more cards.")
        else:
            yield _("A hand over 21 is bust, and loses at once.")
        yield _called("TC 6H 8S")
        yield _(
            "An ace counts 11 if that does not pass 21. The hand is then soft, and you "
            "call it both ways, with the ace as 1 and as 11. A soft 21 is simply 21, and "
            "a hand that takes no more cards goes by its higher total alone."
        )
        yield _called("AS 6D", "2H AC 5S")
        yield _(
            "The higher of the two is the hand's best total, and is what counts against "
            "the dealer. A hard hand's best total is its only one."
        )
        yield _("If 11 would pass 21, the ace counts 1. The hand is hard, with one total.")
        yield _called("AS 6D 9C")
        yield _(
            "With several aces, count each as 1. If that makes 11 or less, the hand is "
            "soft: add 10 for its other total."
        )
        yield _called("AH AC 4D", "AD 8S AS 5H")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        recipe = _RECIPES[kind]
        size = random.choice(recipe.sizes)
        paid = [PREMIUMS[name] for name in house.rules.premiums]
        if any(each.is_for_length and (each.size or 0) < size for each in paid):
            return None

        def draw() -> str:
            ranks = ["A"] * recipe.aces + random.choices(recipe.pool, k=size - recipe.aces)
            return "".join(random.sample(ranks, size))

        def fits(ranks: str) -> bool:
            return recipe.fits(total_of_ranks(ranks)) and is_sensible(ranks)

        ranks = first_that(fits, draw)
        round = deal_alone(house, SpotScript([ranks]), random) if ranks else None
        if round is None:
            return None
        # A low hand may have had to hit again.
        hand = Hand(round.spots[0].hands[0].cards[:size])
        call = [s.call for s in round.log if isinstance(s, Announce) and s.spot != DEALER][size - 2]
        # A soft hand that is called by its best alone is true both ways too, so it has two answers.
        if recipe.is_call and call != hand.total:
            return None
        return Question(kind, {"cards": format_cards(hand.cards)}, _key(kind, hand.total))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        recipe = _RECIPES[kind]
        if recipe.is_call:
            prompt = _("Call this hand. If it is soft, give both totals.")
        elif recipe.aces:
            prompt = _("What is this hand's best total? Count an ace as 11 unless that passes 21.")
        else:
            prompt = _("What is this hand's total?")
        form = HandTotal(_("Total"), may_be_soft=recipe.is_call)
        return Posed(prompt, [Cards(parse_cards(given["cards"]))], form)

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        cards = parse_cards(given["cards"])
        return Explanation(count_up(cards), _key(kind, total_of(cards)))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        cards = parse_cards(question.given["cards"])
        total, said = total_of(cards), [int(number) for number in answer.split("/")]
        aces, high = sum(card.is_ace for card in cards), total.hard + 10
        if total.is_soft and said == [total.hard]:
            return Mistake("soft_missed", _("This hand is soft: an ace can still count 11."))
        if total.is_soft and said == [total.best]:
            return Mistake("called_one_way", _("A soft hand is called both ways."))
        if aces > 1 and said[-1] == total.hard + 20:
            return Mistake("two_aces_high", _("Only one ace in a hand can ever count 11."))
        if aces and not total.is_soft and said in ([high], [total.hard, high]):
            return Mistake("ace_kept_high", _("An ace counts 1 when 11 would pass 21."))
        if not aces and len(said) > 1:
            return Mistake("soft_without_ace", _("Only a hand with an ace can be soft."))
        if not total.is_bust and said[0] > BEST_TOTAL:
            return Mistake("live_called_bust", _("You called a live hand bust."))
        if total.is_bust and said[-1] <= BEST_TOTAL:
            return Mistake("bust_missed", _("You missed a bust: this hand is over 21."))
        return None
