"""What a house can owe, found by trying every stake and every kind of deal."""

from collections import Counter
from functools import cache
from itertools import product

from tables.blackjack.cards import DECK
from tables.blackjack.money import EVENS, HALF, INSURANCE_ODDS
from tables.blackjack.payouts import most_insurance


@cache
def deals(decks):
    """Three ranks in a row and one apart from them, in every suit, make every line."""
    cards = [card for card in DECK if card.rank in "789Q"]
    firsts = [card for card in cards if card.suit == "H"]
    every = product(firsts, cards, cards)
    return [deal for deal in every if max(Counter(deal).values()) <= decks]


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
        doubles = name != "five_under" and rules.premiums_on == rules.double_on == "any"
        yield (name,), odds, {*bets, *doubled} if doubles else bets
    for name, bet in rules.side_bets.items():
        limits = house.side_bet_limits[name]
        for line in {bet.winning_line(deal) for deal in deals(rules.decks)} - {None}:
            stakes = range(limits.least, limits.most + 1, chip)
            yield ("side_bets", name, line.name), line.pays, stakes
