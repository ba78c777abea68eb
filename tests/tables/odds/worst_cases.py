"""The costliest rules that are known, as settings."""

# Each way of leaving a line open is a case to follow, and these leave many.
TANGLED_LINES = [
    {"of_a_kind": 3, "same_suit": True},
    {"same_suit": True},
    {"ranks": "AA2", "same_suit": True},
    {"ranks": "A23", "same_suit": True},
    {"ranks": "A4", "same_suit": True},
    {"ranks": "25", "same_suit": True},
    {"ranks": "34", "same_color": True},
    {"of_a_kind": 2, "suit": "H"},
    {"of_a_kind": 3, "same_color": True},
    {"ranks": "56", "same_suit": True},
    {"of_a_kind": 2, "same_suit": True},
    {"same_color": True},
]
# A rich premium for length keeps every split hand drawing, and 7-7-7 needs a second solution.
LONGEST_PLAY = {
    "decks": 8,
    "dealer_hits_soft_17": True,
    "dealer_22": "push",
    "hole_card": "none",
    "blackjack_takes": "busted_plus_one",
    "double_cards": "any",
    "resplit_aces": True,
    "hit_split_aces": True,
    "seven_under": "1000:1",
    "six_seven_eight": "2:1",
    "triple_seven": "3:1",
}


def dealer_bet(lines):
    paid = [{"pays": f"{50 - place}:1"} | line for place, line in enumerate(lines)]
    return {"cards": "dealer", "lines": paid}


def four_bets(cards):
    """In different orders, so that none can use another's count."""
    bets = (
        dealer_bet(TANGLED_LINES[turn:4] + TANGLED_LINES[:turn] + TANGLED_LINES[4:])
        for turn in range(4)
    )
    return {f"bet_{number}": bet | {"cards": cards} for number, bet in enumerate(bets)}
