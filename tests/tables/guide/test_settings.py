"""Each setting changes what the guide says, and what a house lacks is not taught."""

from functools import cache

import pytest

from tables.blackjack import premiums
from tables.blackjack.rules import GAME_SETTINGS
from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import SIDE_BET_TABLES
from tables.wording.premiums import PREMIUM_WORDS
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.pages import inline_text_of

from . import reading
from .reading import chapters_of

guide_text = cache(reading.guide_text)
NO_HOLE_CARD = {"hole_card": "none"}
BACKERS = {"bettors_per_spot": 3}
WAITING = SIDE_BET_TABLES.write({name: PUBLISHED[name] for name in ("twenty", "dealer_bust")})
ODD_LINES = [{"pays": "2:1", "total": 4, "ranks": "K"}, {"pays": "3:1", "matches": 1}]
# A setting, its new value, the settings around it, and words that only the change brings.
FLIPS = [
    ("decks", 1, {}, "from 1 deck,"),
    ("decks", 2, SIDE_BETS, "too few decks"),
    ("dealer_hits_soft_17", True, {}, "soft 17, so the dealer draws"),
    ("hole_card", "none", {}, "takes no second card until"),
    ("hole_card", "none", {}, "a blackjack takes the whole bet"),
    ("blackjack_takes", "original", NO_HOLE_CARD, "no more than your original bet"),
    ("blackjack_pays", "6:5", {}, "Blackjack 6:5 10 +12 22"),
    ("blackjack_takes", "original", NO_HOLE_CARD, "first hand bust. Your net result is −10"),
    ("blackjack_takes", "busted_plus_one", NO_HOLE_CARD, "A hand that has bust is lost already"),
    ("blackjack_takes", "one_bet", NO_HOLE_CARD, "that hand waits for the dealer’s second"),
    ("spots", 5, {}, "The table has 5 spots"),
    ("bettors_per_spot", 2, {}, "1 other player may bet behind"),
    ("bettors_per_spot", 3, {}, "Owner 18 8♠ K♦ Owner 15 8♥ 7♣ A stake of 10. Lose −10"),
    ("dealer_22", "push", {}, "Dealer 22 6♦ 10♠ 6♣ You 19 K♥ 9♠ A stake of 10. Push"),
    ("peek_under", "ace", {}, "Under a ten there is no check"),
    ("peek_under", "never", {}, "Nobody looks at it until"),
    ("blackjack_always_wins", True, {}, "A♦ You 21 A♥ Q♣ A stake of 10. Blackjack +15"),
    ("must_hit_11", True, {}, "may not stand on 11 or less"),
    ("double_on", "9-11", {}, "hard total of 9, 10, 11."),
    ("double_on", "10-11", {}, "hard total of 10, 11."),
    ("double_on", "hard", {}, "not on a soft one"),
    ("double_on", [4, 20], {}, "You double on 4,"),
    ("double_on", [20], NO_HOLE_CARD | {"twenty_one": "2:1"}, "You stood, and the dealer’s"),
    ("double_cards", 3, {}, "You hit once to reach 11, and then double"),
    ("double_cards", "any", {}, "with any number of cards"),
    ("insurance_limit", "full", {}, "You insure for 10,"),
    ("even_money_against_ten", True, {}, "an ace or a ten, you may take 1:1"),
    ("six_under", "2:1", {}, "Six Under 2:1 10 +20 30"),
    ("six_under", "2:1", {"five_under": "1:1"}, "Six Under is never paid here"),
    ("seven_under", "3:1", {}, "Seven Under 3:1 10 +30 40"),
    ("twenty_one", "3:2", {}, "Twenty-One 3:2 10 +15 25"),
    ("twenty_one", "5:2", PREMIUMS, "6-7-8 is never paid here"),
    ("side_bets", WAITING, {}, "You Q♥ Q♥ Dealer"),
    ("side_bets", WAITING, {}, "waits for the dealer’s cards, and then wins 5,000."),
    ("side_bets", WAITING, {}, "or a side bet rides on the dealer’s hand"),
    ("side_bets", {"odd": {"cards": "two", "lines": ODD_LINES}}, {}, "No cards can make this line"),
    ("shuffler", "continuous", {}, "every round is dealt from a fresh shuffle"),
    ("burn", 3, {}, "burns 3 cards"),
    ("penetration", 60, {}, "lies 60% of the way"),
    ("procedure", {"burn_at_relief": True}, {}, "takes over the table burns a card"),
    ("procedure", {"pay_method": "colour"}, {}, "pay colour for colour"),
    ("procedure", {"pay_method": "fewest"}, {}, "pay in the fewest chips"),
    ("double_for_less", True, {}, "as little as 0.50"),
    ("double_after_split", False, {}, "may not double after a split"),
    ("split_by", "rank", {}, "not a king and a 10"),
    ("max_split_hands", 3, {}, "up to 3 hands"),
    ("max_split_hands", 2, {}, "You may split only once"),
    ("resplit_aces", True, {}, "That goes for aces too"),
    ("hit_split_aces", True, {}, "may hit split aces"),
    ("surrender", "early", {}, "offered before the dealer peeks"),
    ("surrender", "early", NO_HOLE_CARD, "your half comes back at once"),
    ("surrender_against_ace", False, {}, "not do so when the dealer shows an ace"),
    ("insurance", True, {"insurance": False}, "Insurance 2:1 5 +10 15"),
    ("even_money", True, {"even_money": False}, "Even money 1:1 10 +10 20"),
    ("five_under", "3:2", {}, "Five Under 3:2 10 +15 25"),
    ("five_under", "1:1", {}, "can still become a Five Under"),
    ("six_seven_eight", "2:1", {}, "6-7-8 2:1 10 +20 30"),
    ("triple_seven", "7:1", {}, "7-7-7 7:1 10 +70 80"),
    ("premiums_on", "original", PREMIUMS, "split hand earns no premium. A doubled hand earns no"),
    ("min_bet", "25", {}, "your bet is 50"),
    ("max_bet", "2000", {}, "at most 2,000"),
    ("smallest_chip", "1", {}, "between 7 and 8, so it wins 7"),
    ("rounding", "up", {}, "5.50 comes to between 8 and 8.50, so it wins 8.50"),
    ("side_bets", {"pairs": {"any": "11:1"}}, {}, "A stake of 5 wins 55"),
    ("side_bets", {"pairs": {"any": "9:1", "suited": "2:1"}}, {}, "also count as “Any pair”"),
    ("side_bets", {"three_card": {}}, {}, "no cards win it"),
]


@pytest.mark.parametrize(("key", "value", "others", "expected"), FLIPS)
def test_a_setting_changes_the_guide(key, value, others, expected):
    changed = {**others, key: value}
    if key == "smallest_chip":
        changed["chips"] = [{"value": value, "color": "#ffffff"}]
    assert expected not in guide_text(house_with(**others))
    assert expected in guide_text(house_with(**changed))


def test_every_setting_is_flipped():
    assert {key for key, *_ in FLIPS} >= set(GAME_SETTINGS.kinds)


@pytest.mark.parametrize(
    ("settings", "lacking"),
    [
        ({"max_split_hands": 1}, "split"),
        ({"surrender": "none"}, "surrender"),
        ({"insurance": False}, "insur"),
        ({"min_bet": "0.5", "max_bet": "0.5"}, "insur"),
        ({"even_money": False}, "even money"),
        ({"insurance": False, "even_money": False}, "an offer"),
        (NO_HOLE_CARD, "hole card"),
        (NO_HOLE_CARD, "peek"),
        ({"five_under": None}, "five under"),
        ({"double_on": "9-11"}, "doubled hand"),
        ({"side_bets": {}}, "side bet"),
        ({"peek_under": "never"}, "peek"),
        ({"blackjack_always_wins": True}, "even money"),
        ({"blackjack_always_wins": True}, "of your own pushes"),
        ({"dealer_22": "push"}, "if the dealer busts, every"),
        (NO_HOLE_CARD | {"blackjack_takes": "one_bet"}, "lose at once"),
        ({"twenty_one": "1:1"}, "unless it is soft"),
        ({"side_bets": WAITING}, "side bets are settled now."),
        ({"bettors_per_spot": 1}, "owner"),
        ({"shuffler": "continuous"}, "cut card"),
        ({"shuffler": "continuous"}, "shoe"),
        ({"shuffler": "continuous"}, "burn"),
    ],
)
def test_what_a_house_lacks_is_not_taught(settings, lacking):
    everything = PREMIUMS | SIDE_BETS | BACKERS
    assert lacking in guide_text(house_with(**everything)).lower()
    assert lacking not in guide_text(house_with(**everything | settings)).lower()


@pytest.mark.parametrize(("takes", "loss"), [("all", "−20"), ("original", "−10")])
def test_the_picture_shows_what_a_dealer_blackjack_takes_of_a_double(takes, loss):
    chapter = chapters_of(house_with(**NO_HOLE_CARD, blackjack_takes=takes))["dealer"]
    assert f"You 20 6♥ 5♦ 9♣ A stake of 20. Lose {loss} " in inline_text_of(chapter)


@pytest.mark.parametrize("settings", [{}, NO_HOLE_CARD])
def test_the_dealer_is_said_to_draw_only_against_a_hand(settings):
    assert "draws only while a hand is left to play against" in guide_text(house_with(**settings))


@pytest.mark.parametrize("premium", premiums.PREMIUMS.values(), ids=premiums.PREMIUMS)
def test_a_soft_21_is_said_to_draw_only_for_a_premium_of_length(premium):
    exception = f"unless it is soft and can still become a {PREMIUM_WORDS[premium.name].name}."
    assert (exception in guide_text(house_with(**{premium.name: "1:1"}))) == premium.is_for_length
