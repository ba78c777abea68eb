"""Each setting changes what the guide says, and what a house lacks is not taught."""

from functools import cache

import pytest

from tables.blackjack import premiums
from tables.blackjack.rules import GAME_SETTINGS
from tables.wording.premiums import PREMIUM_WORDS
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.pages import inline_text_of

from . import reading
from .reading import chapters_of

guide_text = cache(reading.guide_text)
NO_HOLE_CARD = {"hole_card": "none"}
# A setting, its new value, the settings around it, and words that only the change brings.
FLIPS = [
    ("decks", 1, {}, "from 1 deck,"),
    ("decks", 2, SIDE_BETS, "too few decks"),
    ("dealer_hits_soft_17", True, {}, "soft 17, so the dealer draws"),
    ("hole_card", "none", {}, "takes no second card until"),
    ("hole_card", "none", {}, "a blackjack takes the whole bet"),
    ("blackjack_takes", "original", NO_HOLE_CARD, "no more than your original bet"),
    ("blackjack_pays", "6:5", {}, "Blackjack 6:5 10 +12 22"),
    ("double_on", "9-11", {}, "hard 9, 10 or 11"),
    ("double_on", "10-11", {}, "hard 10 or 11"),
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
    assert {key for key, *_ in FLIPS} == set(GAME_SETTINGS.kinds)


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
    ],
)
def test_what_a_house_lacks_is_not_taught(settings, lacking):
    everything = PREMIUMS | SIDE_BETS
    assert lacking in guide_text(house_with(**everything)).lower()
    assert lacking not in guide_text(house_with(**everything | settings)).lower()


@pytest.mark.parametrize(("takes", "loss"), [("all", "−20"), ("original", "−10")])
def test_the_picture_shows_what_a_dealer_blackjack_takes_of_a_double(takes, loss):
    chapter = chapters_of(house_with(**NO_HOLE_CARD, blackjack_takes=takes))["dealer"]
    assert f"You 20 7♥ 4♣ 9♠ A stake of 20. Lose {loss} " in inline_text_of(chapter)


@pytest.mark.parametrize("settings", [{}, NO_HOLE_CARD])
def test_the_dealer_is_said_to_draw_only_against_a_hand(settings):
    assert "draws only while a hand is left to play against" in guide_text(house_with(**settings))


@pytest.mark.parametrize("premium", premiums.PREMIUMS.values(), ids=premiums.PREMIUMS)
def test_a_soft_21_is_said_to_draw_only_for_a_premium_of_length(premium):
    exception = f"unless it is soft and can still become a {PREMIUM_WORDS[premium.name].name}."
    assert (exception in guide_text(house_with(**{premium.name: "1:1"}))) == premium.is_for_length
