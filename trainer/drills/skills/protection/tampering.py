"""Clean rounds to watch, and the ways in which one spot of them can go wrong."""

from collections.abc import Iterable, Iterator
from random import Random

from tables.blackjack.cards import RANKS, TENS, total_of
from tables.blackjack.house.cage import with_chips
from tables.blackjack.house.chips import Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import EVENS, THREE_TO_TWO, Amount, Odds
from tables.blackjack.moves import Action, Answer, Bet
from tables.blackjack.payouts import most_insurance, winnings
from tables.blackjack.round import Round
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import DEALER, Outcome, Pay
from trainer.dealing.bets import betting_chips, choose_bet
from trainer.dealing.notation import Stack
from trainer.dealing.players import SENSIBLE, Player
from trainer.drills.rounds import deal_to

from .filmed_round import Seen, due_on, name_of

# What a spot has room for on a phone.
MOST_CARDS = 4
MOST_PILES = 3
TRIES = 40

_MEETS_DEALER = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)
_PLAIN = (*_MEETS_DEALER, Outcome.BUST, Outcome.BLACKJACK)


def fits(stack: Stack) -> bool:
    return sum(-(-pile.chips // cut_of(pile.value)) for pile in stack) <= MOST_PILES


def small_bet(house: House, colours: int, random: Random) -> Stack:
    """Few enough chips to take in at a glance, if the limits allow such a bet."""
    values = betting_chips(house)
    for attempt in range(TRIES):
        place = random.randrange(len(values))
        bet: Stack = (Pile(values[place], random.randint(2, 4)),)
        if colours > 1 and place and attempt < TRIES // 2:
            lower = random.choice(values[max(0, place - 2) : place])
            bet = (Pile(values[place], random.randint(1, 3)), Pile(lower, random.randint(1, 3)))
        if stake_of(bet) in house.bets:
            return bet
    return choose_bet(house, EVENS, random)


def round_to_watch(
    house: House, bets: list[Stack], random: Random, *, insures: bool, has_blackjack: bool
) -> Round | None:
    """Hits and stands only, so that the chips on a spot are its bet and nothing else."""
    wanted = dict.fromkeys(range(1, len(bets) + 1), ("56789" + TENS * 2, "3456789789" + TENS))
    if has_blackjack:
        wanted[random.randint(1, len(bets))] = ("A", TENS)
    wanted[DEALER] = ("A", "23456789") if insures else (RANKS[1:], RANKS)
    player = Player(house, random, SENSIBLE.taking_offers(0.7), (Action.HIT, Action.STAND))
    placed = [Bet(number, stake_of(bet)) for number, bet in enumerate(bets, 1)]
    round = deal_to(player, placed, wanted)
    if round is None or round.dealer_has_blackjack or len(round.dealer) > MOST_CARDS + 1:
        return None
    hands = [spot.hands[0] for spot in round.spots]
    is_plain = all(hand.outcome in _PLAIN and len(hand.cards) <= MOST_CARDS for hand in hands)
    return round if is_plain and any(hand.outcome in _MEETS_DEALER for hand in hands) else None


def seen_clean(house: House, round: Round, spot: int, bet: Stack) -> Seen:
    due = due_on(round, spot)
    paid: Stack = ()
    if isinstance(due, Pay):
        paid = bet if due.amount == due.stake else house.chips.stack(due.amount)
    answers = (move for move in round.log if isinstance(move, Answer) and move.spot == spot)
    insured = sum(answer.amount or 0 for answer in answers)
    return Seen(bet, bet, house.chips.stack(insured), name_of(due), paid)


def _one_chip_off(stack: Stack) -> list[Stack]:
    return [with_chips(stack, (pile.value, chips)) for pile in stack for chips in (1, -1)]


def _one_chip_swapped(stack: Stack) -> list[Stack]:
    """The same number of chips in the same colours, so that only counting each shows it."""
    pairs = ((out, into) for out in stack for into in stack if out != into and out.chips > 1)
    return [with_chips(stack, (out.value, -1), (into.value, 1)) for out, into in pairs]


def changed_bets(round: Round, spot: int, seen: Seen, *, is_plain: bool) -> Iterator[Seen]:
    """A winner is capped and a loser pinched. The dealer settles what is there."""
    outcome, bet = due_on(round, spot).outcome, seen.bet
    if is_plain:
        laters = [with_chips(bet, (bet[0].value, chips)) for chips in (2, 3, -2, -3)]
    else:
        laters = _one_chip_off(bet) + _one_chip_swapped(bet)
    for later in filter(None, laters):
        if outcome is Outcome.WIN and stake_of(later) > stake_of(bet):
            yield seen._replace(later=later, paid=later)
        elif outcome is Outcome.LOSE and stake_of(later) < stake_of(bet):
            yield seen._replace(later=later)


def wrong_results(round: Round, spot: int, seen: Seen, *, is_close: bool) -> Iterator[Seen]:
    hand, dealer = round.spot(spot).hands[0], total_of(round.dealer)
    is_near = not dealer.is_bust and abs(hand.total.best - dealer.best) <= 1
    is_near |= dealer_pushes(round.rules, dealer)
    if hand.outcome not in _MEETS_DEALER or (is_close and not is_near):
        return
    if seen.settled != "pay":
        yield seen._replace(settled="pay", paid=seen.bet)
    if seen.settled != "take":
        yield seen._replace(settled="take", paid=())
    if seen.settled != "push" and is_close:
        yield seen._replace(settled="push", paid=())


def wrong_amounts(round: Round, spot: int, seen: Seen) -> Iterator[Seen]:
    if due_on(round, spot).outcome is Outcome.WIN:
        yield from (seen._replace(paid=paid) for paid in _one_chip_off(seen.paid) if paid)


def wrong_blackjacks(house: House, round: Round, spot: int, seen: Seen) -> Iterator[Seen]:
    if due_on(round, spot).outcome is not Outcome.BLACKJACK or not (seen.paid and fits(seen.paid)):
        return
    stake, owed = stake_of(seen.bet), stake_of(seen.paid)
    amounts = [winnings(house.rules, stake, odds) for odds in (EVENS, THREE_TO_TWO, Odds(6, 5))]
    amounts += [owed + chips * seen.paid[-1].value for chips in (1, -1)]
    likely = (amount for amount in amounts if amount != owed and stake <= amount <= 2 * stake)
    for paid in _stacks(house, likely):
        yield seen._replace(paid=paid)


def over_insurances(house: House, seen: Seen, *, is_plain: bool) -> Iterator[Seen]:
    if not seen.insurance or not fits(seen.insurance):
        return
    stake = stake_of(seen.bet)
    most = most_insurance(house.rules, stake)
    extras = [seen.bet[0].value] if is_plain else [pile.value for pile in seen.insurance]
    amounts = (most + extra for extra in extras if extra % house.rules.smallest_chip == 0)
    plausible = 2 * stake if most == stake else stake
    for insurance in _stacks(house, (amount for amount in amounts if amount <= plausible)):
        yield seen._replace(insurance=insurance)


def _stacks(house: House, amounts: Iterable[Amount]) -> Iterator[Stack]:
    return filter(fits, map(house.chips.stack, amounts))
