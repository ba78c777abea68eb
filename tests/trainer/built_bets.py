"""What three house-built bets pay, worked out apart from the engine."""

from tests.trainer.payouts import is_blackjack, total


def ranks_and_suits(cards):
    return "".join(card[0] for card in cards), {card[1] for card in cards}


def odds_of_twenty(cards):
    (ranks, suits), dealer = ranks_and_suits(cards[:2]), ranks_and_suits(cards[2:])[0]
    if cards[:2] == ["QH", "QH"]:
        assert len(dealer) == (2 if dealer[0] in "ATJQK" else 1)
        return 1000 if is_blackjack(dealer) else 125
    if total(ranks) != 20:
        return 0
    return 19 if cards[0] == cards[1] else 9 if len(suits) == 1 else 4


def odds_of_a_match(cards):
    *two, up = cards
    same, alike = two.count(up), sum(card[0] == up[0] for card in two)
    return {(2, 2): 38, (1, 2): 23, (1, 1): 19, (0, 2): 8, (0, 1): 4}.get((same, alike), 0)


def odds_of_a_bust(cards):
    dealer = ranks_and_suits(cards[2:])[0]
    assert all(total(dealer[:held]) < 17 for held in range(len(dealer))) and total(dealer) >= 17
    return {3: 2, 4: 2, 5: 4, 6: 12, 7: 50}.get(len(dealer), 250) if total(dealer) > 21 else 0


BUILT = {"twenty": odds_of_twenty, "match_up_card": odds_of_a_match, "dealer_bust": odds_of_a_bust}
