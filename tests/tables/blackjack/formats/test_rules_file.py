import codecs
import io
import json
import random
import re

import pytest

from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.house_rules import ALL_SETTINGS, HOUSE_SETTINGS, House
from tables.blackjack.money import Odds
from tables.blackjack.rules import Rules
from tables.lib.file_readers import read_rules_file
from tables.wording.problems import explain_in_file
from tests.setting_values import plain_values

CLEAN = """\
name = "本店のルール表ソ TRUE ６"  # 表 and ソ end in a backslash's byte. It's "tricky
decks = 2
insurance = false
hole_card = "none"
blackjack_pays = "6:5"
min_bet = 7.5
max_bet = "1500"
burn = 3
chips = [{ value = "0.5", color = "#aabbcc" }]

[side_bets.pairs]
any = "11:1"
"""


def read(text):
    return read_rules_file(io.BytesIO(text.encode() if isinstance(text, str) else text))


def refusal(text):
    with pytest.raises(BlackjackError) as caught:
        read(text).house()
    return explain_in_file(caught.value)


def test_a_clean_file():
    file = read(CLEAN)
    assert (file.name, file.note, file.burn, file.penetration) == (
        "本店のルール表ソ TRUE ６",
        "",
        3,
        75,
    )
    assert (file.rules.decks, file.rules.blackjack_pays) == (2, Odds(6, 5))
    assert file.settings["min_bet"] == "7.5"
    assert file.house() == House.from_mapping(file.settings)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp932"),
    ],
)
def test_however_it_was_saved(mark, encoding, ending):
    assert read(mark + CLEAN.replace("\n", ending).encode(encoding)) == read(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(("6:5", odds) for odds in ["6 to 5", "6 TO 5", "6/5", "6対5", " 6 : 5 ", "６：５"]),
        ("11:1", "１１　対　１"),
        ("decks = 2", "Decks　=\N{NO-BREAK SPACE}２"),
        *(("decks = 2", f"decks = {two}") for two in ['"2"', "'2'", '" ２ "']),
        ("burn = 3", 'burn = "3"'),
        *(("false", no) for no in ["FALSE", '"false"', '"False"']),
        ('"none"', '"None"'),
        ("7.5", "７．５"),
        ('"1500"', '"１５００.00"'),
        ("side_bets.pairs]\nany", "Side_Bets.PAIRS]\nAny"),
        ('color = "#aabbcc"', 'COLOR = "#AABBCC"'),
    ],
)
def test_however_it_was_typed(clean, typed):
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


def test_every_whole_number_and_flag_may_be_in_quotation_marks():
    for key, value in plain_values(random.Random(1), ALL_SETTINGS).items():
        assert read(f'{key} = "{value}"') == read(f"{key} = {json.dumps(value)}")


@pytest.mark.parametrize("comment", ["", "# 東京"])
@pytest.mark.parametrize("sign", ['"\\"', '"\\"  # yen', "'\\'"])
def test_the_yen_sign_of_shift_jis(sign, comment):
    file = read(f'{comment}\r\ncurrency = {sign}\r\nnote = "\\500 \\"a\\" \\\\1"'.encode("cp932"))
    assert (file.house().currency, file.note) == ("¥", '¥500 "a" \\1')


@pytest.mark.parametrize("empty", [b"", b"\r\n", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_an_empty_file_has_the_defaults(empty):
    assert read(empty).rules == Rules()
    assert read(empty).house() == House.from_mapping({"min_bet": 5, "max_bet": 500})


def test_an_amount_keeps_digits_that_a_float_would_lose():
    assert read("max_bet = 9007199254740993.01").rules.max_bet == 900719925474099301


@pytest.mark.parametrize(
    ("text", "least", "most", "chips"),
    [
        ("smallest_chip = 1", 10, 1000, [1, 5, 25, 100, 500, 1000]),
        ("smallest_chip = 100", 1000, 100_000, [100, 500, 2500, 10_000, 50_000, 100_000]),
        ("smallest_chip = 1\nbet_step = 4", 12, 1200, [1, 5, 25, 100, 500, 1000]),
        ("smallest_chip = 1\nmax_bet = 3", 3, 3, [1, 5, 25, 100, 500, 1000]),
        ("smallest_chip = 1\nmin_bet = 2000", 2000, 200_000, [1, 5, 25, 100, 500, 1000]),
        ("smallest_chip = 1_000_000_000", 10**9, 10**9, [10**9]),
    ],
)
def test_limits_and_chips_that_are_left_out(text, least, most, chips):
    house = read(text).house()
    assert (house.limits.least, house.limits.most) == (least * 100, most * 100)
    assert house.chips.values == tuple(chip * 100 for chip in chips)


def test_a_game_that_no_table_can_deal_still_gives_its_rules():
    assert read('five_under = "20000:1"').rules.five_under == Odds(20000, 1)
    assert refusal('five_under = "20000:1"').startswith("five_under: At a live table")


@pytest.mark.parametrize("key", HOUSE_SETTINGS.kinds)
def test_a_key_of_the_house_is_checked_at_once(key):
    with pytest.raises(BlackjackError) as caught:
        read(f"{key} = 1979-05-27")
    assert caught.value.where == (key,)


def test_the_keys_of_the_house_must_fit_one_another_at_once():
    with pytest.raises(BlackjackError):
        read("min_bet = 5\nbet_step = 2")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dekcs = 6", "The key 'Dekcs' is unknown."),
        ("decks = 6\nDECKS = 6", "The key 'decks' is given twice."),
        ("[side_bets.pairs]\n[side_bets.Pairs]", "side_bets: The key 'pairs' is given twice."),
        ("decks = 6\ndecks = 6", "line 2: 'decks = 6' sets a key that is already set."),
        ("decks = 9", "decks: 9 is not a whole number from 1 to 8."),
        ('decks = "9"', "decks: 9 is not a whole number from 1 to 8."),
        ('decks = "2.5"', "decks: '2.5' is not a whole number"),
        ('decks = "²"', "decks: '²' is not a whole number"),
        ('insurance = "maybe"', "insurance: 'maybe' is neither"),
        ("name = 5", "name: Expected text"),
        ('blackjack_pays = "1.5"', "blackjack_pays: '1.5' is not odds."),
        ("\nblackjack_pays = 3:2\n", "line 2: The value in 'blackjack_pays = 3:2' cannot"),
        ("min_bet = 1.000", "min_bet: 1.000 is not an amount"),
        ('min_bet = "5²"', "min_bet: '5²' is not an amount"),
        ("min_bet = nan", "min_bet: NaN is not an amount"),
        ("min_bet = 1e99999999999999999999999", "min_bet: Infinity is not an amount"),
        ("bet_step = 0.75", "bet_step: 0.75 is not a multiple of the smallest chip"),
        ("max_bet = 0.75", "max_bet: 0.75 is not a multiple of the smallest chip"),
        ("max_bet = 3\nbet_step = 2", "max_bet: 3 is not a multiple of the bet step"),
        ('chips = [{value = 1, color = "red"}]', "chips 1, color: 'red' is not a colour"),
        ('name = "Open\ndecks = 6', "line 1: A quotation mark or a bracket is not closed"),
        ('name = "C:\\data"', "has a lone backslash"),
        ("\ndecks: 6", "line 2: 'decks: 6' is not TOML."),
        ("\n\na".encode("utf-16")[:-1], "line 3: This line is not UTF-16 text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "not text in a known encoding"),
        pytest.param("a = " + "[\n" * 5000, "line 101: This line is nested", id="deep"),
        pytest.param('"a".' * 9000 + "a = 1", "line 1: This line is nested", id="dotted"),
        pytest.param("decks = " + "9" * 5000, "line 1: This line is nested", id="digits"),
    ],
)
def test_anything_else_is_refused_with_its_place_and_cause(text, words):
    assert words in refusal(text)


BARE_FLAG = "Write true or false, without quotation marks."
QUOTE_IT = (
    "Put words and odds in straight quotation marks, and write numbers without commas or units."
)
LEAVE_OUT = "is not odds. To turn a premium hand off, leave its key out of the file."
MOVE_UP = "move it above the first table heading, which is a line in square brackets."


@pytest.mark.parametrize(
    ("text", "start", "advice"),
    [
        ("insurance=yes", "line 1: The value in 'insurance=yes'", BARE_FLAG),
        ("[side_bets.pairs]\nEven_Money = off", "line 2", BARE_FLAG),
        ("[calls]\ninsurance = Any takers", "line 2", QUOTE_IT),
        ("surrender = late", "line 1", QUOTE_IT),
        ("five_under = 1:1", "line 1", QUOTE_IT),
        ("decks = six", "line 1", "a whole number in digits, without quotation marks or units."),
        ("five_under=false", "five_under: false", LEAVE_OUT),
        ('triple_seven = "Off"', "triple_seven: 'Off'", LEAVE_OUT),
        ("six_seven_eight = no  # later", "line 1: 'no'", LEAVE_OUT),
        ("five_under = true", "five_under: true", "such as 3:2."),
        ("[side_bets.pairs]\ndecks=2", "side_bets, pairs: The key 'decks'", MOVE_UP),
        ("[calls]\ninsurance = false", "calls: The key 'insurance'", MOVE_UP),
        ("dealer_hit_soft_17 = true", "The key", "nearest key is 'dealer_hits_soft_17'."),
        ("[side_bets.Pair]", "side_bets: The key 'Pair'", "nearest key is 'pairs'."),
        ("jackpot = 1", "The key 'jackpot'", "is unknown."),
    ],
)
def test_a_refusal_gives_the_advice_that_fits(text, start, advice):
    words = refusal(text)
    assert words.startswith(start)
    assert words.endswith(advice)


def test_no_more_than_64_kb_is_read():
    assert read(b"#" * 65_536).rules == Rules()
    stream = io.BytesIO(b"#" * 1_000_000)
    with pytest.raises(BlackjackError) as caught:
        read_rules_file(stream)
    assert "over 64 KB" in explain_in_file(caught.value)
    assert stream.tell() == 65_537


def test_a_damaged_file_is_read_or_refused_with_a_key_or_a_line():
    dice = random.Random(1)
    for _ in range(1500):
        data = bytearray(CLEAN.encode(dice.choice(["utf-8", "cp932", "utf-16"])))
        for _ in range(dice.randint(1, 3)):
            place = dice.randrange(len(data))
            data[place : place + dice.randrange(4)] = [dice.choice(b"\0\xff\x81\\\"'[]{}=.#\n-e9")]
        try:
            read(bytes(data)).house()
        except BlackjackError as error:
            assert error.where or re.match(
                "The key ['\"]|The file is not text", explain_in_file(error)
            )
