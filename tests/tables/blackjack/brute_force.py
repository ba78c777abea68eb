"""What a house can owe, found by trying every stake and every kind of deal."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

from tables.blackjack.cards import DECK, total_of
from tables.blackjack.money import EVENS, HALF, INSURANCE_ODDS
from tables.blackjack.payouts import most_insurance
from tables.blackjack.premiums import premiums_in
from tables.blackjack.side_bets.deals import paying_lines


@cache
def deals(decks):
    """Three ranks in a row and one apart from them, in every suit, make every line."""
    cards = [card for card in DECK if card.rank in "789Q"]
    firsts = [card for card in cards if card.suit == "H"]
    every = product(firsts, cards, cards)
    return [deal for deal in every if max(Counter(deal).values()) <= decks]


@cache
def _last_hits():
    """Each size and total that a hand can hit, with the premiums that one more card makes of it."""
    by_value, found = DECK[:10], set()
    for size in range(2, 7):
        for held in combinations_with_replacement(by_value, size):
            for card in by_value if total_of(held).hard < 21 else ():
                found.add(((size, total_of(held)), premiums_in((*held, card))))
    return found


def _paid_as(rules, held, made):
    size, total = held
    on = rules.premiums
    ends_sooner = any(name in on for name in ("five_under", "six_under")[: max(size - 4, 0)])
    if ends_sooner or (total.best == 21 and "twenty_one" in on):
        return None
    return max((name for name in made if name in on), key=lambda n: on[n].ratio, default=None)


def _may_double(rules, held):
    size, total = held
    totals = rules.double_totals
    is_its_total = totals is None or (not total.is_soft and total.hard in totals)
    return (
        total.best < 21
        and is_its_total
        and size <= {"any": size}.get(rules.double_cards, rules.double_cards)
    )


def debts(house):
    """Each path with its odds and every stake on which they can be owed."""
    rules, chip = house.rules, house.rules.smallest_chip
    bets = [
        bet
        for bet in range(house.limits.least, house.limits.most + 1, chip)
        if bet % house.bet_step == 0
    ]
    doubled = {2 * bet for bet in bets}
    if rules.double_for_less:
        doubled = {bet + more for bet in bets for more in range(chip, bet + 1, chip)}
    yield ("win",), EVENS, {*bets, *doubled}
    yield ("blackjack_pays",), rules.blackjack_pays, bets
    yield ("insurance",), INSURANCE_ODDS, range(chip, most_insurance(rules, bets[-1]) + 1, chip)
    if rules.surrender != "none":
        yield ("surrender",), HALF, bets
    for name, odds in rules.premiums.items():
        if held := [cards for cards, made in _last_hits() if _paid_as(rules, cards, made) == name]:
            doubles = rules.premiums_on == "any" and any(_may_double(rules, each) for each in held)
            yield (name,), odds, {*bets, *doubled} if doubles else bets
    for name, bet in rules.side_bets.items():
        limits = house.side_bet_limits[name]
        made = {bet.winning_line(deal) for deal in deals(rules.decks)} - {None}
        for line in paying_lines(bet, rules) if bet.is_house_built else made:
            stakes = range(limits.least, limits.most + 1, chip)
            yield ("side_bets", name, line.name), line.pays, stakes
