"""Any settings that the editor should accept."""

from dataclasses import fields

from tables.blackjack.house.chips import MOST_CHIPS
from tables.blackjack.house.conduct import CHOICES as PROCEDURE_CHOICES
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.house_rules import BURN, CALLS, CLOCK_SECONDS, PENETRATION
from tables.blackjack.house.irregularities import IN_SETS
from tables.blackjack.money import format_amount
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import CHOICES, DECKS, SPLIT_HANDS, Rules
from tables.blackjack.side_bets.bets import SIDE_BETS


def random_settings(dice):
    chip = dice.choice([1, 25, 50, 100, 50_000])
    step = chip * dice.choice([1, 2, 5])

    def odds():
        return f"{dice.randint(1, 200)}:{dice.randint(1, 9)}"

    def amounts(count):
        return [format_amount(step * n) for n in sorted(dice.sample(range(2, 5000), count))]

    def some(items, least=0):
        return dice.sample(list(items), dice.randint(least, len(items)))

    bets = some(list(SIDE_BETS))
    values = [format_amount(chip), *amounts(dice.randrange(MOST_CHIPS))]
    return {
        **{each.name: dice.random() < 0.5 for each in fields(Rules) if each.type is bool},
        **{key: dice.choice(words) for key, words in CHOICES.items()},
        **{name: odds() for name in ["blackjack_pays", *some(list(PREMIUMS))]},
        **dict(zip(["min_bet", "max_bet"], amounts(2), strict=True)),
        "decks": dice.randint(*DECKS),
        "max_split_hands": dice.randint(*SPLIT_HANDS),
        "burn": dice.randint(*BURN),
        "penetration": dice.randint(*PENETRATION),
        "smallest_chip": format_amount(chip),
        "bet_step": format_amount(step),
        "currency": dice.choice(["", "¥", "HK$"]),
        "bet_seconds": dice.randint(*CLOCK_SECONDS),
        "turn_seconds": dice.randint(*CLOCK_SECONDS),
        "calls": {call: f"<{call}> どうぞ" for call in some(CALLS)},
        "side_bets": {
            bet: {line: odds() for line in some(list(SIDE_BETS[bet].pay_table), 1)} for bet in bets
        },
        "side_bet_limits": {
            bet: dict(zip(["min", "max"], amounts(2), strict=True)) for bet in bets
        },
        "chips": [{"value": each, "color": f"#{dice.getrandbits(24):06x}"} for each in values],
        "procedure": {
            **{key: dice.choice(words) for key, words in PROCEDURE_CHOICES.items()},
            "remedies": {fault: dice.choice(IN_SETS[fault]) for fault in some(IN_SETS)},
            "floor_calls": {call: dice.choice(["alert", "approval"]) for call in some(FloorCall)},
        },
    }
