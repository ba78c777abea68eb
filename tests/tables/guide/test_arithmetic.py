"""The figures on the page, against plain arithmetic, under random rules."""

import math
import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.deals import paying_lines
from tables.guide.rounds import example_rounds
from tables.guide.side_bets import pay_tables
from tables.guide.stakes import plain_bet
from tests.pages import inline_text_of
from tests.tables.blackjack.random_play import random_rules

from .reading import chapters_of


@pytest.fixture(params=range(24))
def house(request):
    rng = random.Random(request.param)
    rules = random_rules(rng, decks=rng.choice([1, 1, 2, 3, 8]))
    least = rng.choice([1, 2, 3, 7, 10, 125])

    def chips(count):
        return "{}.{:02}".format(*divmod(count * rules.smallest_chip, 100))

    return House.from_mapping(
        rules.to_mapping()
        | {
            "min_bet": chips(least),
            "max_bet": chips(least + rng.choice([0, 1, 5, 1000])),
            "chips": [{"value": chips(count), "color": "#c62f36"} for count in (1, 5, 25)],
        }
    )


def total(ranks):
    hard = sum(1 if rank == "A" else int(rank) if rank.isdigit() else 10 for rank in ranks)
    return hard + 10 if "A" in ranks and hard <= 11 else hard


def share(rules, stake, profit, per):
    to_whole = math.ceil if rules.rounding == "up" else math.floor
    return to_whole(Fraction(stake * profit, per * rules.smallest_chip)) * rules.smallest_chip


def hundredths(shown):
    return Fraction(shown.replace(",", "").replace("−", "-")) * 100


def expected_net(rules, name, bet, stake, yours, dealers):
    if name in rules.premiums or name in ("blackjack", "sure_blackjack"):
        odds = rules.premiums.get(name, rules.blackjack_pays)
        return share(rules, stake, odds.profit, odds.stake)
    if name == "even_money":
        return stake
    if name == "surrender":
        return share(rules, stake, 1, 2) - stake
    if name == "dealer_blackjack":
        return -stake if rules.blackjack_takes == "all" else -bet
    if yours == 21 and rules.twenty_one and rules.premiums_on == "any":
        return share(rules, stake, rules.twenty_one.profit, rules.twenty_one.stake)
    if yours > 21 or yours < dealers <= 21:
        return -stake
    return 0 if yours == dealers or (dealers, rules.dealer_22) == (22, "push") else stake


def test_every_example_is_possible_and_settled_rightly(house):
    rules, bet = house.rules, plain_bet(house)
    assert house.limits.least <= bet <= house.limits.most
    for name, example in example_rounds(house).items():
        hands, dealer = example.spot.hands, example.felt.dealer.lying
        assert max(Counter(sum((hand.lying for hand in hands), dealer)).values()) == 1
        dealers = total([card.rank for card in dealer])
        if name == "dealer_blackjack_split":
            takes_both = rules.blackjack_takes in ("all", "busted_plus_one")
            assert example.net == (-2 * bet if takes_both else -bet)
            continue
        backed = {"split_first": [1, 0], "split_second": [0, 1]}.get(name, [1] * len(hands))
        assert [len(hand.stakes) for hand in hands] == backed
        for hand in (hand for hand in hands if hand.stakes):
            stake = bet * (1 + (hand.is_doubled and name != "double_decline"))
            yours = total([card.rank for card in hand.lying])
            [[chips]], step = [each.stacks for each in hand.stakes], hand.stakes[0].settlement
            assert sum(pile.value * pile.chips for pile in chips) == stake
            assert step.net == expected_net(rules, name, bet, stake, yours, dealers), name
            assert step.outcome == name or name not in rules.premiums
        for insurance in example.spot.beside:
            half = bet // 2 // rules.smallest_chip * rules.smallest_chip
            most = bet if rules.insurance_limit == "full" else half
            assert insurance.settlement.net == (2 * most if dealers == 21 else -most)


def test_the_printed_totals_and_payouts_add_up(house):
    rules, chapters = house.rules, chapters_of(house)

    sides = re.findall(r'<b>([^<]+)</b></span>\s*(<span class="fan.*)', "".join(chapters.values()))
    assert len(sides) >= 20
    for shown, cards in sides:
        assert int(shown.split()[-1]) == total(re.findall(r"card r(\w)", cards))

    rows = re.findall(r"<tr>(.*?)</tr>", chapters["payouts"], re.DOTALL)[1:]
    assert len(rows) >= 5
    for row in rows:
        *name, stake, net, back = inline_text_of(row).split()
        stake, net, back = map(hundredths, (stake, net, back))
        assert back == stake + net
        if ":" in name[-1]:
            assert net == share(rules, stake, *map(int, name[-1].split(":")))
        else:
            nets = {"Push": 0, "Lose": -stake, "Surrender": share(rules, stake, 1, 2) - stake}
            assert net == nets[name[0]]

    odds, chip = rules.blackjack_pays, rules.smallest_chip
    bets = range(house.limits.least, house.limits.most + 1, chip)
    worked = re.search(
        r"on a bet of (\S+) .* so it wins (\S+)\.", inline_text_of(chapters["payouts"])
    )
    assert bool(worked) == any(bet * odds.profit % (odds.stake * chip) for bet in bets)
    if worked:
        bet, paid = map(hundredths, worked.groups())
        assert bet in bets
        assert paid == share(rules, bet, odds.profit, odds.stake)


def lines_made_by(cards):
    ranks = sorted("A23456789TJQK".index(card.rank) for card in cards)
    one_rank, one_suit = len(set(ranks)) == 1, len({card.suit for card in cards}) == 1
    if len(cards) == 2:
        one_colour = len({card.suit in "HD" for card in cards}) == 1
        made = {"any": True, "same_color": one_colour, "suited": one_suit}
        return {line for line in made if made[line] and one_rank}
    run = ranks in (list(range(ranks[0], ranks[0] + 3)), [0, 11, 12])
    made = {"flush": one_suit, "straight": run, "trips": one_rank}
    made |= {"straight_flush": run and one_suit, "suited_trips": one_rank and one_suit}
    return {line for line in made if made[line]}


def test_each_side_bet_line_has_cards_that_make_it_unless_the_shoe_is_too_small(house):
    rules, tables = house.rules, pay_tables(house)
    assert {name: [each.line for each in table.examples] for name, table in tables.items()} == {
        name: list(bet.lines) for name, bet in rules.side_bets.items()
    }
    for name, table in tables.items():
        if table.bet.is_house_built:
            continue
        odds = rules.side_bets[name].pay_table
        for example in table.examples:
            line = example.line
            if rules.decks < {"suited": 2, "suited_trips": 3}.get(line.name, 1):
                assert example.cards == ()
                continue
            made = lines_made_by(example.cards) & set(odds)
            best = max(Fraction(odds[code].profit, odds[code].stake) for code in made)
            assert line.name in made
            assert example.won == share(rules, house.limits.least, *best.as_integer_ratio())
            own = Fraction(line.pays.profit, line.pays.stake)
            assert bool(example.paid_as) == (best > own)


def test_a_house_built_line_shows_all_the_cards_that_decide_it(house):
    rules, stake = house.rules, house.limits.least
    for table in pay_tables(house).values():
        bet = table.bet
        for example in table.examples if bet.is_house_built else ():
            conditions = example.line.conditions
            assert example.cards or example.line not in paying_lines(bet, rules)
            if not example.cards:
                continue
            assert len(example.yours) == (0 if table.is_on_the_dealer else 2)
            looked_at = {"two": example.yours, "two_and_up": example.cards[:3]}
            assert conditions.hold_for(looked_at.get(bet.cards, example.dealers))
            if conditions.dealer_blackjack:
                assert (len(example.dealers), total([c.rank for c in example.dealers])) == (2, 21)
            if conditions.matches is not None:
                ranks = [card.rank for card in example.yours]
                assert ranks.count(example.dealers[0].rank) == conditions.matches
            odds = example.line.pays
            assert example.paid_as or example.won == share(rules, stake, odds.profit, odds.stake)
        if table.waited:
            [side] = table.waited.spot.beside
            odds = bet.line(side.settlement.line).pays
            assert side.settlement.net == share(rules, stake, odds.profit, odds.stake)
            assert len(table.waited.felt.dealer.lying) >= 2
