"""Blackjack's card rules written out again without the engine, to check answer keys by."""

from collections import Counter

from tests.fixtures import PREMIUMS, house_with
from tests.trainer.houses import HOUSES as USUAL_HOUSES

HOUSES = USUAL_HOUSES | {
    "strict": house_with(
        **PREMIUMS,
        premiums_on="original",
        decks=2,
        hole_card="none",
        split_by="rank",
        double_on="9-11",
        double_after_split=False,
        max_split_hands=3,
        resplit_aces=True,
        surrender_against_ace=False,
    )
}


def ranks(cards):
    return "".join(str(card)[0] for card in (cards.split() if isinstance(cards, str) else cards))


def low(hand):
    return sum(1 if rank == "A" else 10 if rank in "TJQK" else int(rank) for rank in hand)


def best(hand):
    return low(hand) + 10 if "A" in hand and low(hand) <= 11 else low(hand)


def dealer_hits(rules, hand):
    return best(hand) < 17 or (rules.dealer_hits_soft_17 and (low(hand), best(hand)) == (7, 17))


def may_double_on(rules, hand):
    if rules.double_on == "any":
        return True
    named = {"hard": range(4, 21), "9-11": (9, 10, 11), "10-11": (10, 11)}
    return low(hand) == best(hand) and low(hand) in named.get(rules.double_on, rules.double_on)


def is_premium(rules, hand, is_original=True):
    if low(hand) > 21 or (rules.premiums_on == "original" and not is_original):
        return False
    return bool(
        (rules.five_under and len(hand) == 5)
        or (rules.six_under and len(hand) == 6)
        or (rules.seven_under and len(hand) == 7)
        or (rules.twenty_one and best(hand) == 21 and (len(hand) > 2 or not is_original))
        or (rules.six_seven_eight and sorted(hand) == ["6", "7", "8"])
        or (rules.triple_seven and hand == "777")
    )


def result(rules, picture, dealer):
    """From what the trainee is shown, and nothing else."""
    hand, is_split = ranks(picture.cards), picture.caption == "after a split"
    is_natural = len(hand) == 2 and best(hand) == 21 and not is_split
    if low(hand) > 21:
        return "lose"
    if is_premium(rules, hand, not (is_split or picture.is_doubled)):
        return "premium"
    if is_natural and rules.blackjack_always_wins:
        return "blackjack"
    if len(dealer) == 2 and best(dealer) == 21:
        return "push" if is_natural else "lose"
    if is_natural:
        return "blackjack"
    if best(dealer) == 22 and rules.dealer_22 == "push":
        return "push"
    if best(dealer) > 21 or best(hand) > best(dealer):
        return "win"
    return "push" if best(hand) == best(dealer) else "lose"


def assert_in_the_shoe(rules, cards):
    assert max(Counter(cards).values()) <= rules.decks


def assert_could_be_held(rules, hand, is_original=True):
    for earlier in (hand[:held] for held in range(2, len(hand))):
        assert low(earlier) < 21 and not is_premium(rules, earlier, is_original)
        assert best(earlier) < 21 or rules.five_under or rules.six_under or rules.seven_under


def assert_dealer_drew_properly(rules, hand):
    assert all(dealer_hits(rules, hand[:held]) for held in range(2, len(hand)))
