"""Does this hand win, lose or push, or is it a blackjack or a premium?"""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import BEST_TOTAL, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.premium_examples import example_hand
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Hand, Round
from tables.blackjack.scripting import SpotScript
from tables.blackjack.steps import Outcome
from tables.wording.names import OUTCOMES
from tables.wording.premiums import PREMIUM_WORDS
from tables.wording.sentences import in_a_row
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import OneOf
from trainer.drills.exhibits.basic import Cards, Exhibit, Grid, Printed, Row
from trainer.drills.exhibits.rule_lines import hand_rules, odds_line
from trainer.drills.exhibits.rule_notes import (
    blackjack_takes_note,
    dealer_22_note,
    some_busts_wait,
    waiting_bust_note,
)
from trainer.drills.ranks import blackjack
from trainer.drills.rounds import read_round, write_round
from trainer.drills.skill import (
    COMMON_PREMIUMS,
    PREMIUM_SETTINGS,
    Explanation,
    Group,
    Kind,
    Posed,
    Question,
    Skill,
)

from . import showdowns
from .results import (
    Ending,
    dealer_total,
    hand_picture,
    hand_total,
    mistake_in,
    premium_rules,
    reason,
    result_of,
    result_options,
    result_rules,
)
from .showdowns import BUST, MADE, PUSHING_TOTAL, dealer_on, near, player_on

_MARGINS = {"clear": (-5, -3, -2, 2, 3, 4), "one_point": (-1, 1), "equal": (0,)}

Showdown = tuple[str | None, SpotScript | None]


def _blackjacks(house: House, random: Random) -> Showdown:
    natural, drawn = SpotScript([blackjack(random)]), player_on([BEST_TOTAL], random)
    # After a peek that finds a blackjack, nobody draws.
    beaten = showdowns.two_cards(random) if house.rules.always_peeks else drawn
    return random.choice(
        (
            (dealer_on(house, [BEST_TOTAL], random), natural),
            (dealer_on(house, [*MADE, *BUST], random), natural),
            (dealer_on(house, MADE, random), drawn),
            (blackjack(random), natural),
            (blackjack(random), beaten),
        )
    )


def _premium_spot(house: House, kind: str, random: Random) -> SpotScript | None:
    paid = random.choice(list(house.rules.payable_premiums))
    if random.random() < 0.25:
        return showdowns.premium_after_split(paid, random)
    if kind == "premium":
        return showdowns.premium_shape(paid, random)
    name = random.choice(
        [n for n in PREMIUMS if n in (*COMMON_PREMIUMS, *house.rules.payable_premiums)]
    )
    shape = showdowns.nearly_premium if name in house.rules.premiums else showdowns.premium_shape
    return shape(name, random)


def _showdown(house: House, kind: str, random: Random) -> Showdown:
    if kind in _MARGINS:
        # The margin is drawn first, so that wins are as common as losses.
        margin = random.choice(_MARGINS[kind])
        dealer = dealer_on(house, [total for total in MADE if total + margin <= BEST_TOTAL], random)
        return dealer, player_on(near(dealer, margin), random) if dealer else None
    match kind:
        case "one_bust" if random.random() < 0.5:
            return dealer_on(house, BUST, random), player_on(range(12, BEST_TOTAL + 1), random)
        case "one_bust":
            return dealer_on(house, MADE, random), player_on(BUST, random)
        case "both_bust":
            return dealer_on(house, BUST, random), player_on(BUST, random)
        case "blackjack":
            return _blackjacks(house, random)
        case "sure_blackjack":
            hands = (*[SpotScript([blackjack(random)])] * 2, showdowns.two_cards(random))
            return blackjack(random), random.choice(hands)
        case "dealer_22":
            total = PUSHING_TOTAL + random.choice((0, 0, 0, 1, 2))
            live = [player_on(range(12, BEST_TOTAL + 1), random)] * 4
            others = (SpotScript([blackjack(random)]), player_on(BUST, random))
            return dealer_on(house, [total], random), random.choice((*live, *others))
        case "split_21":
            totals = random.choice(([BEST_TOTAL], [*MADE, *BUST]))
            return dealer_on(house, totals, random), showdowns.split_21(random)
        case "many_cards":
            dealer = dealer_on(house, MADE, random, cards=4)
            return dealer, player_on(near(dealer, -1, 0, 1), random, cards=4) if dealer else None
    return dealer_on(house, MADE, random), _premium_spot(house, kind, random)


def _replayed(house: House, given: Json) -> tuple[Round, Hand]:
    round = read_round(house, given["round"])
    return round, round.spots[0].hands[0]


def _against(*examples: tuple[str, Outcome]) -> Row:
    return Row([Cards(parse_cards(cards), caption=str(OUTCOMES[end])) for cards, end in examples])


class HandResult(Skill):
    name = "hand-result"
    group = Group.CARDS
    place = 30
    depends_on = (*PREMIUM_SETTINGS, "dealer_22", "blackjack_always_wins")
    title = gettext_lazy("Win, lose or push")
    kinds = (
        Kind("clear", 1, gettext_lazy("A clear margin")),
        Kind("one_point", 1, gettext_lazy("One point apart")),
        Kind("equal", 1, gettext_lazy("Equal totals")),
        Kind("one_bust", 1, gettext_lazy("One side busts")),
        Kind("both_bust", 2, gettext_lazy("Both sides bust")),
        Kind("blackjack", 2, gettext_lazy("Blackjack or 21")),
        Kind("split_21", 2, gettext_lazy("A split 21")),
        Kind("many_cards", 2, gettext_lazy("Four cards or more")),
        Kind("dealer_22", 2, gettext_lazy("The dealer has 22")),
        Kind("sure_blackjack", 2, gettext_lazy("A blackjack that always wins")),
        Kind("premium", 3, gettext_lazy("A premium hand")),
        Kind("near_premium", 3, gettext_lazy("A premium that is not earned")),
    )
    target_milliseconds = 3500

    def lesson(self, house: House) -> Iterator[Exhibit]:
        yield _(
            "A hand that is higher than the dealer's wins as much as its bet, and a lower "
            "one loses. Equal totals are a push: the bet is neither paid nor taken."
        )
        yield Cards(parse_cards("TC 8D"), _("Dealer"))
        yield _against(("KH 9S", Outcome.WIN), ("9D 9C", Outcome.PUSH), ("QS 7H", Outcome.LOSE))
        rules, ordinary_21 = house.rules, ("5H 6C JS", Outcome.PUSH)
        yield (
            _(
                "If the dealer busts with 23 or more, every live hand wins. A hand that went bust "
                "has lost already, and stays lost."
            )
            if rules.dealer_22 == "push"
            else _(
                "If the dealer busts, every live hand wins. A hand that went bust has lost "
                "already, and stays lost."
            )
        )
        yield Cards(parse_cards("6S TH 9C"), _("Dealer"))
        yield _against(("TD 3S", Outcome.WIN), ("8H 5C 9D", Outcome.LOSE))
        if rules.dealer_22 == "push":
            yield dealer_22_note()
            yield Cards(parse_cards("6S TH 6C"), _("Dealer"))
            yield _against(("TD KS", Outcome.PUSH), ("AC QD", Outcome.BLACKJACK))
        if some_busts_wait(rules):
            yield in_a_row(waiting_bust_note(rules), blackjack_takes_note(rules))
        yield (
            _(
                "A blackjack is an ace and a ten, J, Q or K as the first two cards. At this house "
                "it is paid at once and always wins, even against a dealer blackjack."
            )
            if rules.blackjack_always_wins
            else _(
                "A blackjack is an ace and a ten, J, Q or K as the first two cards. It beats "
                "any other 21, and pushes with another blackjack."
            )
        )
        yield Printed(odds_line(_("Blackjack"), rules.blackjack_pays))
        yield Cards(parse_cards("7D 4S KC"), _("Dealer"))
        yield _against(("AS KD", Outcome.BLACKJACK), *([] if rules.twenty_one else [ordinary_21]))
        if rules.max_split_hands > 1 and not (rules.twenty_one and rules.premiums_on == "any"):
            yield _(
                "A player may split a pair into two hands. An ace and a ten on a split hand are an "
                "ordinary 21, not a blackjack."
            )
        if house.rules.premiums:
            yield _("A premium hand is paid at once at its own odds, whatever the dealer has.")
            yield from filter(None, (str(PREMIUM_WORDS[n].defined) for n in rules.payable_premiums))
            yield from premium_rules(house)
            lines = hand_rules(house)
            yield Row([Cards(example_hand(n), caption=lines[n]) for n in rules.payable_premiums])

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if kind.endswith("premium") and not house.rules.premiums:
            return None
        if kind == "split_21" and house.rules.max_split_hands == 1:
            return None
        if kind == "dealer_22" and house.rules.dealer_22 != "push":
            return None
        if kind == "sure_blackjack" and not house.rules.blackjack_always_wins:
            return None
        dealer, spot = _showdown(house, kind, random)
        # A second spot, which is not shown, keeps the dealer drawing once the first is settled.
        spots = [spot, showdowns.two_cards(random)][: house.rules.spots]
        round = showdowns.deal_showdown(house, dealer, spots, random)
        if round is None:
            return None
        result = result_of(round.spots[0].hands[0])
        if (result is Ending.PREMIUM) != (kind == "premium"):
            return None
        return Question(kind, {"round": write_round(round)}, result)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        round, hand = _replayed(house, given)
        hands = Row([Cards(round.dealer, _("Dealer")), hand_picture(hand, _("Player"))])
        form = OneOf(result_options(house))
        return Posed(_("What is the player's result?"), [*result_rules(house), hands], form)

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        round, hand = _replayed(house, given)
        rows = [
            (_("Dealer"), Cards(round.dealer), dealer_total(round)),
            (_("Player"), hand_picture(hand), hand_total(hand)),
        ]
        steps: list[Exhibit] = [Grid(("", _("Cards"), _("Total")), rows, is_figures=False)]
        if kind == "split_21":
            steps.append(_("A split 21 is not a blackjack."))
        if kind == "near_premium" and (unearned := mistake_in(round, hand, Ending.PREMIUM)):
            steps.append(unearned.text)
        return Explanation([*steps, reason(round, hand)], result_of(hand))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        return mistake_in(*_replayed(house, question.given), answer)
