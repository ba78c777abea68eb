"""The result of every hand at a table, in the order of take-and-pay."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tables.blackjack.cards import BEST_TOTAL, TENS, Card
from tables.blackjack.house.house_rules import House
from tables.blackjack.payouts import premiums_made
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Hand, Round
from tables.blackjack.rules import SPOTS
from tables.blackjack.scripting import SpotScript
from tables.wording.sentences import labelled
from tables.wording.story import hand_name
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import EachOf, Item, Option
from trainer.drills.exhibits.basic import Cards, Exhibit, Grid, Listed
from trainer.drills.exhibits.rule_notes import dealer_22_note
from trainer.drills.ranks import blackjack
from trainer.drills.rounds import read_round, write_round
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from . import showdowns
from .results import (
    Ending,
    dealer_total,
    hand_picture,
    hand_total,
    mistake_in,
    result_name,
    result_of,
    result_options,
    result_rules,
)
from .showdowns import BUST, MADE, PUSHING_TOTAL, dealer_on, near, player_on

_SPOTS_IN_PLAY = {
    "three_spots": 3,
    "dealer_busts": 3,
    "dealer_22": 5,
    "five_spots": 5,
    "dealer_21": 5,
    "full_table": len(SPOTS),
    # A split makes the seventh hand.
    "splits": len(SPOTS) - 1,
    "premiums": len(SPOTS),
}


def _named_hands(round: Round) -> list[tuple[str, Hand]]:
    hands = [(hand_name(s, at), hand) for s in round.spots for at, hand in enumerate(s.hands)]
    return hands[::-1]


def _results(round: Round) -> list[Ending]:
    return [result_of(hand) for _name, hand in _named_hands(round)]


def _options(house: House) -> list[Option]:
    """Five buttons and a hand share one line of a phone, so the long names are cut short."""
    short: dict[str, str] = {
        Ending.PUSH: pgettext("short for push", "Push"),
        Ending.BLACKJACK: pgettext("short for blackjack", "BJ"),
        Ending.PREMIUM: pgettext("short for premium", "Prem."),
    }
    return [Option(each.value, short.get(each.value, each.label)) for each in result_options(house)]


def _dealer(house: House, kind: str, random: Random) -> str | None:
    if kind == "dealer_22":
        return dealer_on(house, [PUSHING_TOTAL + random.choice((0, 0, 1))], random)
    if kind == "dealer_busts" or (kind == "full_table" and random.random() < 0.15):
        return dealer_on(house, BUST, random)
    if kind != "dealer_21":
        return dealer_on(house, MADE[:-1], random)
    if random.random() < 0.4:
        return blackjack(random)
    return dealer_on(house, [BEST_TOTAL], random)


def _spot(house: House, kind: str, dealer: str, random: Random) -> SpotScript | None:
    if random.random() < (0.25 if kind in ("dealer_21", "dealer_22") else 0.08):
        return SpotScript([blackjack(random)])
    if kind == "dealer_21" and len(dealer) == 2 and house.rules.peeks_under(Card(dealer[0], "S")):
        # The peek found a blackjack, so nobody draws.
        return showdowns.two_cards(random)
    if random.random() < (0.4 if kind in ("dealer_busts", "dealer_22") else 0.12):
        return player_on(BUST[:3], random)
    cards = 4 if _SPOTS_IN_PLAY[kind] > 3 and random.random() < 0.2 else 2
    return player_on([random.choice(near(dealer, -3, -1, -1, 0, 0, 1, 1, 2))], random, cards)


def _special_spots(house: House, kind: str, random: Random) -> list[SpotScript | None]:
    if kind == "splits":
        pair = random.choice("89")
        plain = SpotScript([pair + random.choice(TENS), pair + random.choice("A" + TENS)])
        split = plain if house.rules.twenty_one else showdowns.split_21(random)
        return [split, showdowns.doubled(house, random)]
    if kind != "premiums":
        return []
    first, second = random.choices(list(house.rules.payable_premiums), k=2)
    other = random.choice((showdowns.premium_shape, showdowns.nearly_premium))
    return [showdowns.premium_shape(first, random), other(second, random)]


def _working(round: Round) -> list[Exhibit]:
    rows = [
        (hand_picture(hand, name), hand_total(hand), result_name(result_of(hand)))
        for name, hand in _named_hands(round)
    ]
    return [
        Cards(round.dealer, _("Dealer"), dealer_total(round)),
        Grid((_("Cards"), _("Total"), pgettext("of a hand", "Result")), rows, is_figures=False),
    ]


class TableResults(Skill):
    name = "table-results"
    group = Group.CARDS
    place = 40
    depends_on = (*PREMIUMS, "dealer_22", "blackjack_always_wins")
    title = gettext_lazy("Results at a full table")
    kinds = (
        Kind("three_spots", 1, gettext_lazy("Three spots")),
        Kind("dealer_busts", 1, gettext_lazy("The dealer busts")),
        Kind("five_spots", 2, gettext_lazy("Five spots")),
        Kind("dealer_21", 2, gettext_lazy("The dealer has 21 or blackjack")),
        Kind("dealer_22", 2, gettext_lazy("The dealer has 22")),
        Kind("full_table", 3, gettext_lazy("Every spot")),
        Kind("splits", 3, gettext_lazy("With a split and a double")),
        Kind("premiums", 3, gettext_lazy("With premium hands")),
    )
    target_milliseconds = 12000

    def applies_to(self, house: House) -> bool:
        return house.rules.spots > 1

    def lesson(self, house: House) -> Iterator[Exhibit]:
        spots = [SpotScript([hand]) for hand in ("KQ", "T63", "98", "J68")[: house.rules.spots]]
        example = showdowns.deal_showdown(house, "T45", spots, Random(0))
        assert example is not None
        method = [
            _("Count the dealer's hand once, and keep that number in your head."),
            _("Start on your right, at the highest spot, and work to your left."),
            _("Count each hand yourself, whatever its player calls out."),
            _("Look for a bust or a blackjack first, and only then compare totals."),
        ]
        if house.rules.twenty_one:
            method.append(_("Check every hand but a blackjack for a premium."))
        elif house.rules.premiums:
            method.append(_("Check every hand of three cards or more for a premium."))
        yield Listed(method, is_numbered=True)
        yield from _working(example)
        if house.rules.dealer_22 == "push":
            yield dealer_22_note()
        if house.rules.blackjack_always_wins:
            yield _("At this house a blackjack always wins, even against a dealer blackjack.")
        yield _(
            "At a real table some hands, such as busts, are settled and cleared early. Here they "
            "stay in view, and you give their results too: Lose for a bust, and BJ for a winning "
            "blackjack."
        )

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if kind == "premiums" and not house.rules.premiums:
            return None
        if kind == "splits" and house.rules.max_split_hands == 1:
            return None
        if kind == "dealer_22" and house.rules.dealer_22 != "push":
            return None
        count = min(_SPOTS_IN_PLAY[kind], house.rules.spots)
        if kind in ("three_spots", "five_spots") and count < _SPOTS_IN_PLAY[kind]:
            return None
        dealer = _dealer(house, kind, random)
        if dealer is None:
            return None
        spots = _special_spots(house, kind, random)
        spots += [_spot(house, kind, dealer, random) for _ in range(len(spots), count)]
        random.shuffle(spots)
        round = showdowns.deal_showdown(house, dealer, spots, random)
        if round is None:
            return None
        # Whether a split or doubled hand earns its premium is asked in other skills.
        raised = (hand for _name, hand in _named_hands(round) if hand.is_split or hand.doubled)
        if any(premiums_made(house.rules, hand) for hand in raised):
            return None
        return Question(kind, {"round": write_round(round)}, _results(round))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        round = read_round(house, given["round"])
        items = [Item(name, hand_picture(hand)) for name, hand in _named_hands(round)]
        shown = [*result_rules(house), Cards(round.dealer, _("Dealer"))]
        return Posed(_("Give each hand's result."), shown, EachOf(_options(house), items))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        round = read_round(house, given["round"])
        return Explanation(_working(round), _results(round))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        """The first mistake that has a name."""
        round = read_round(house, question.given["round"])
        for (name, hand), said in zip(_named_hands(round), answer, strict=True):
            if said != result_of(hand) and (mistake := mistake_in(round, hand, said)):
                return Mistake(mistake.code, labelled(name, mistake.text))
        return None
