"""An example of a change: the same cards and bet, played by the engine under each version."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import payment_for
from tables.blackjack.moves import Offer
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Hand, Round
from tables.blackjack.steps import Outcome, Pay, Settlement, Wager
from tables.wording.names import OUTCOMES, wager_name
from tables.wording.sentences import in_a_row, list_text
from tables.wording.story import spot_name
from trainer.dealing.currency import money
from trainer.dealing.notation import Stack

from ..exhibits.basic import Cards, Chips, Exhibit, Row
from ..exhibits.layout import bettor_name
from ..exhibits.sketches import amount_shown
from ..skills.cards.results import dealer_total, hand_total
from . import example_words as words
from . import plans
from .plans import Planner, against, stiff
from .scenes import Scene, plainest_bets
from .side_bet_questions import side_bet_won
from .versions import Versions

_TRIES = 16
_PAY_METHOD = ("procedure", "pay_method")
_MOST_CHIPS_PAID = 20


class Side(NamedTuple):
    """One half of an example. Its exhibits are drawn in the chips of its own `house`."""

    house: House
    exhibits: Sequence[Exhibit]
    sentence: str


class Example(NamedTuple):
    setup: str
    before: Side
    after: Side


class _Showing(NamedTuple):
    """`tells_net` is false where the sentence has the money, or money is not the point.

    The `others` are tried in turn where the first plan shows nothing.
    """

    planner: Planner
    tell: words.Teller
    tells_net: bool = True
    others: Sequence[Planner] = ()


_INSURED = against("A", accepts=Offer.INSURANCE, blackjacks=1)
_ROUNDED = _Showing(
    plans.natural, words.how_it_ended, others=(stiff("9", surrenders=True), plans.premium)
)
_SHOWINGS = {
    "blackjack_pays": _Showing(plans.natural, words.how_it_ended),
    "blackjack_always_wins": _Showing(
        against("K", is_natural=True, blackjacks=1), words.how_it_ended
    ),
    "insurance": _Showing(_INSURED, words.offer(Offer.INSURANCE)),
    "insurance_limit": _Showing(_INSURED, words.offer(Offer.INSURANCE)),
    **{
        name: _Showing(
            against(up, is_natural=True, accepts=Offer.EVEN_MONEY, blackjacks=1),
            words.offer(Offer.EVEN_MONEY),
        )
        for name, up in (("even_money", "A"), ("even_money_against_ten", "K"))
    },
    "bettors_per_spot": _Showing(plans.backed, words.backers, tells_net=False),
    "dealer_hits_soft_17": _Showing(plans.soft_17, words.soft_17),
    "dealer_22": _Showing(plans.dealer_22, words.how_it_ended),
    "hole_card": _Showing(plans.double_against_blackjack, words.peek),
    "peek_under": _Showing(plans.double_against_blackjack, words.peek),
    "blackjack_takes": _Showing(
        plans.double_against_blackjack,
        words.blackjack_takes,
        others=[plans.split_against_blackjack],
    ),
    "must_hit_11": _Showing(plans.low_total, words.stand),
    "double_on": _Showing(plans.double, words.double),
    "double_cards": _Showing(plans.late_double, words.double),
    "double_for_less": _Showing(plans.double_for_less, words.double),
    "double_after_split": _Showing(plans.double_after_split, words.double),
    "max_split_hands": _Showing(plans.one_split_more, words.split),
    "split_by": _Showing(plans.split_tens, words.split),
    "resplit_aces": _Showing(plans.resplit_aces, words.split),
    "hit_split_aces": _Showing(plans.hit_split_aces, words.split_aces),
    "surrender": _Showing(stiff("K", surrenders=True, blackjacks=0.5), words.surrender),
    "surrender_against_ace": _Showing(stiff("A", surrenders=True), words.surrender),
    **dict.fromkeys(PREMIUMS, _Showing(plans.premium, words.how_it_ended)),
    "premiums_on": _Showing(
        plans.doubled_premium, words.how_it_ended, others=[plans.split_premium]
    ),
    **dict.fromkeys(("smallest_chip", "rounding"), _ROUNDED),
    "side_bets": _Showing(side_bet_won, words.side_bet, tells_net=False),
    "pay_order": _Showing(plans.winners_and_losers, words.order, tells_net=False),
    "pay_method": _Showing(plans.natural, words.method, tells_net=False),
}


def example_of(versions: Versions) -> Example | None:
    """Always the same one. None where the change shows in no hand."""
    path = versions.path
    if path == ("chips",):
        return Example("", _chip_set(versions.before), _chip_set(versions.after))
    showing = _SHOWINGS.get(path[1] if path[0] == "procedure" else path[0])
    if showing is None:
        return None
    best, best_merit = None, (False, False, False)
    for scene in _scenes(versions, showing):
        houses = (versions.old, versions.after, versions.undone)
        rounds = [*map(scene.play, houses)]
        was, now = (_told(showing, *each, scene) for each in zip(houses[:2], rounds, strict=False))
        old, new, undone = (_ending(versions, *each) for each in zip(houses, rounds, strict=True))
        # The best ends in other money, and by this change alone.
        nets_differ = rounds[0].spot(1).net != rounds[1].spot(1).net or not showing.tells_net
        merit = (was != now and new not in (old, undone), nets_differ, old == undone)
        if merit[0] and merit > best_merit:
            best_merit = merit
            best = Example(
                _("The same cards and the same bet, under each set of rules."),
                Side(houses[0], _shown(houses[0], rounds[0], scene), was),
                Side(houses[1], _shown(houses[1], rounds[1], scene), now),
            )
        if all(merit):
            break
    return best


def _scenes(versions: Versions, showing: _Showing) -> Iterator[Scene]:
    random, bets = Random(0), plainest_bets(versions)
    if versions.path == _PAY_METHOD:
        bets = _tall_bets(versions)
    for planner, bet in islice(cycle(product((showing.planner, *showing.others), bets)), _TRIES):
        plan = planner(versions, random)
        if scene := plan and Scene.of(versions, plan, bet, random):
            yield scene


def _tall_bets(versions: Versions) -> list[Stack]:
    """A payout in their own colour takes more chips than it need."""
    chips = versions.after.chips
    sums = (value * height for height in (4, 3, 2) for value in chips.values)
    return [chips.stack(amount) for amount in sums if amount in versions.bets]


def _ending(versions: Versions, house: House, round: Round) -> object:
    """What a dealer would see differ. The way of paying counts only where that is the change."""
    if versions.path == _PAY_METHOD:
        return [_paid_in(house, step) for step in round.settlements if isinstance(step, Pay)]
    settled = [(s.spot, s.hand, s.wager, s.outcome, s.stake, s.net) for s in round.settlements]
    return settled, [hand.cards for hand in round.spot(1).hands]


def _told(showing: _Showing, house: House, round: Round, scene: Scene) -> str:
    net = words.net_text(house, round) if showing.tells_net else ""
    return in_a_row(showing.tell(house, scene, round), net)


def _paid_in(house: House, step: Pay) -> Stack:
    return payment_for(house, house.chips.stack(step.stake), step.amount).chips


def _shown(house: House, round: Round, scene: Scene) -> list[Exhibit]:
    """The round's last cards, and under them the first spot's stakes and what they won."""
    total = dealer_total(round) if len(round.dealer) > 1 else ""
    hands = [
        Cards(hand.cards, _hand_name(round, spot.number, place), _fate(round, hand), hand.doubled)
        for spot in round.spots
        for place, hand in enumerate(spot.hands)
    ]
    dealer = Cards(round.dealer, _("Dealer"), total)
    cards: list[Exhibit] = [Row([dealer]), Row(hands)] if hands[1:] else [Row([dealer, *hands])]
    return cards if round.spots[1:] else [*cards, Row(list(_stakes(house, round, scene)))]


def _fate(round: Round, hand: Hand) -> str:
    if hand.outcome in (Outcome.BUST, Outcome.BLACKJACK):
        return hand_total(hand)
    is_spared = (
        round.dealer_has_blackjack and hand.outcome is Outcome.PUSH and not hand.is_blackjack
    )
    outcome = _("Stake goes back") if is_spared else OUTCOMES[str(hand.outcome)]
    return f"{hand_total(hand)} · {outcome}"


def _hand_name(round: Round, spot: int, place: int) -> str:
    if round.spots[1:]:
        return spot_name(spot)
    return _("Hand %(number)s") % {"number": place + 1} if round.spot(1).hands[1:] else _("Player")


def _stakes(house: House, round: Round, scene: Scene) -> Iterator[Exhibit]:
    spot = round.spot(1)
    if spot.backers:
        yield from (amount_shown(house, b.bet, bettor_name(b.number)) for b in spot.bettors)
        return
    yield amount_shown(house, spot.bet, _("Bet on each hand") if spot.hands[1:] else _("The bet"))
    for hand in spot.hands:
        if hand.doubled:
            yield amount_shown(house, hand.stake - spot.bet, _("The double"))
    beside = [step for step in round.settlements if step.wager is not Wager.HAND]
    for step in beside:
        yield amount_shown(house, step.stake, str(wager_name(house.rules, step.wager)))
    yield from _winnings(house, beside if beside or scene.side_bets else round.settlements)


def _winnings(house: House, steps: Sequence[Settlement]) -> Iterator[Exhibit]:
    """Only where one stake is paid, since the sentence has the sum of several."""
    if len(steps) == 1 and isinstance(step := steps[0], Pay) and step.amount:
        chips = _paid_in(house, step)
        if sum(pile.chips for pile in chips) > _MOST_CHIPS_PAID:
            yield amount_shown(house, step.amount, _("Winnings"))
        else:
            yield Chips(chips, _("Winnings"), money(house, step.amount), is_spread=False)


def _chip_set(house: House) -> Side:
    values = house.chips.values
    shown = [
        Chips([Pile(value, 1)], caption=money(house, value), is_spread=False) for value in values
    ]
    listed = list_text(money(house, value) for value in values)
    return Side(house, [Row(shown)], _("The chips are worth %(values)s.") % {"values": listed})
