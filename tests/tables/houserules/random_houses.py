"""Any settings that the editor should accept."""

from tables.blackjack.house.chips import MOST_CHIPS
from tables.blackjack.house.conduct import PROCEDURE_SETTINGS, FloorCall
from tables.blackjack.house.house_rules import ALL_SETTINGS, CALLS
from tables.blackjack.house.irregularities import IN_SETS
from tables.blackjack.house.routines import STOCK_CHECKLISTS, Routine
from tables.blackjack.money import format_amount
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.side_bets.bets import SIDE_BETS
from tests.setting_values import double_on, house_built_bets, plain_values


def random_settings(dice):
    chip = dice.choice([1, 25, 50, 100, 50_000])
    step = chip * dice.choice([1, 2, 5])

    def odds():
        return f"{dice.randint(1, 200)}:{dice.randint(1, 9)}"

    def amounts(count):
        return [format_amount(step * n) for n in sorted(dice.sample(range(2, 5000), count))]

    def some(items, least=0):
        return dice.sample(list(items), dice.randint(least, len(items)))

    def checklist(routine):
        steps = [{"step": step.stock} for step in STOCK_CHECKLISTS[routine]]
        steps[0] |= {dice.choice(["en", "ja"]): "<b>言い換え</b> 100%"}
        steps += some([{"en": "Own & only"}, {"ja": "独自の手順"}, {"en": "Both", "ja": "両方"}])
        return dice.sample(steps, len(steps))

    ours = {
        bet: {line: odds() for line in some(list(SIDE_BETS[bet].pay_table), 1)}
        for bet in some(list(SIDE_BETS))
    }
    bets = ours | house_built_bets(dice)
    values = [format_amount(chip), *amounts(dice.randrange(MOST_CHIPS))]
    return {
        **plain_values(dice, ALL_SETTINGS),
        **{name: odds() for name in ["blackjack_pays", *some(list(PREMIUMS))]},
        **dict(zip(["min_bet", "max_bet"], amounts(2), strict=True)),
        "double_on": double_on(dice),
        "smallest_chip": format_amount(chip),
        "bet_step": format_amount(step),
        "currency": dice.choice(["", "¥", "HK$"]),
        "calls": {call: f"<{call}> どうぞ" for call in some(CALLS)},
        "side_bets": bets,
        "side_bet_limits": {
            bet: dict(zip(["min", "max"], amounts(2), strict=True)) for bet in bets
        },
        "chips": [{"value": each, "color": f"#{dice.getrandbits(24):06x}"} for each in values],
        "procedure": {
            **plain_values(dice, PROCEDURE_SETTINGS),
            "checklists": {routine: checklist(routine) for routine in some(list(Routine))},
            "remedies": {fault: dice.choice(IN_SETS[fault]) for fault in some(IN_SETS)},
            "floor_calls": {call: dice.choice(["alert", "approval"]) for call in some(FloorCall)},
        },
    }
