"""What each way of writing a phrase is taken for. None of this needs the model."""

from math import exp

import pytest

from tables.blackjack.house.house_rules import CALLS
from tests.benchmarks.voice import script
from tests.fixtures import house_with
from trainer.seat.move_words import spoken
from trainer.seat.moves import SEAT_CALLS, Move
from trainer.voice.answers import DOUBT, Answer, answer_to, is_seconded
from trainer.voice.grammar import letters_of
from trainer.voice.numbers import in_words
from trainer.voice.phrases import grammar_for
from trainer.voice.wordings import wordings_of


def weighed(chances, **reworded):
    wordings = wordings_of(reworded)
    senses = {text: grammar_for(wordings).senses_of(letters_of(text)) for text in chances}
    return answer_to({senses[text]: chances[text] for text in chances if senses[text]}, wordings)


def read(text, **reworded):
    return weighed({text: 1}, **reworded)


def test_every_total_and_call_of_the_benchmark_is_in_the_list():
    assert {text: read(text).total for text in script.TOTALS} == script.TOTALS
    assert {text: read(text).call for text in script.CALLS} == script.CALLS
    assert [text for text, due in script.AMOUNTS.items() if due not in read(text).amounts] == []
    assert [text for text in script.TALK if read(text) != DOUBT] == []


def test_each_call_of_the_seat_is_heard_in_the_words_that_it_shows():
    stock = {name: spoken(house_with(), name).english for name in (*SEAT_CALLS, *CALLS)}
    assert {name: read(words) for name, words in stock.items()} == {
        name: Answer(words, call=name) for name, words in stock.items()
    }


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Seventeen.", Answer("17", "17", None, ("17",))),
        ("Dealer has 19.", Answer("19", "19")),
        ("7 or 17", Answer("7/17", "7/17")),
        ("Seven, seventeen.", Answer("7/17", "7/17", None, ("717",))),
        ("Soft twenty-one.", Answer("21", "21")),
        ("Black Jack!", Answer("Blackjack", "blackjack")),
        ("Blackjack pays fifteen.", Answer("Blackjack pays 15", "blackjack", None, ("15",))),
        ("23, dealer busts.", Answer("Dealer busts", None, "dealer_busts", ("23",))),
        ("Changing one hundred.", Answer("Buy-in", None, "buy_in", ("100",))),
        ("For.", Answer("4", "4", None, ("4",))),
        ("22, push.", Answer("Twenty-two, push", call="dealer_pushes")),
        ("Nineteen, too many.", DOUBT),
        ("Twelve, twenty.", DOUBT),
        ("Seven or", DOUBT),
        ("2 5", DOUBT),
        ("Thank you.", DOUBT),
        ("", DOUBT),
    ],
)
def test_a_phrase(text, answer):
    assert read(text) == answer


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Sixty-seven fifty.", "67.50 6750"),
        ("$67.50", "67.50"),
        ("2.5", "2.50"),
        ("One fifty.", "150 1.50"),
        ("Seven twenty.", "720 7.20"),
        ("11 25", "1125 11.25"),
        ("One hundred and fifty.", "150"),
        ("One eighty-seven fifty.", "187.50"),
        ("Seven dollars and fifty cents.", "7.50"),
        ("Twelve point five.", "12.50"),
        ("Twenty-two hundred and five.", "2205"),
        ("37,500 yen", "37500"),
        ("A hundred and twelve thousand five hundred.", "112500"),
        ("Fifty cents.", "0.50"),
    ],
)
def test_an_amount_has_each_reading_and_the_seat_takes_them(text, readings):
    assert read(text).amounts == tuple(readings.split())
    assert Move.from_json(house_with(), {"verb": "say", "words": readings}).amounts


def test_every_amount_under_a_thousand_with_or_without_a_half():
    for whole in range(1, 1000):
        hundreds, rest = divmod(whole, 100)
        text = f"{in_words(hundreds)} hundred " * bool(hundreds) + in_words(rest) * bool(rest)
        assert str(whole) in read(text).amounts
        assert f"{whole}.50" in read(f"{text} and a half").amounts


def test_a_house_s_own_words_are_heard_beside_the_stock_ones():
    own = {"no_more_bets": "Rien ne va plus, café!", "dealer_pushes": "Stand-off on 22"}
    assert read("Rien ne va plus cafe.", **own).call == "no_more_bets"
    assert read("Stand off on twenty-two.", **own) == Answer(
        "Stand-off on 22", call="dealer_pushes"
    )
    assert read("No more bets.", **own) == Answer("No more bets", call="no_more_bets")
    assert read("Stand off on twenty-two.") == DOUBT


def test_a_house_s_own_words_come_before_another_call_s():
    assert read("Misdeal.", shuffle="Misdeal").call == "shuffle"


@pytest.mark.parametrize("own", ["ベット締切", "!?", "２２でプッシュ"])
def test_words_that_the_model_cannot_write_match_nothing(own):
    assert [read(text, no_more_bets=own).call for text in ("", ".", "22")] == [None] * 3


def test_a_close_rival_or_a_poor_match_is_doubt():
    assert weighed({"thirteen": 0.6, "thirty": 0.4}) == DOUBT
    assert weighed({"thirteen": exp(-11)}) == DOUBT
    assert weighed({"thirteen": 0.95, "thirty": 0.02}).total == "13"
    assert weighed({"thirteen": 0.5, "hard thirteen": 0.5}).total == "13"


def test_a_number_needs_a_second_hearing_behind_it():
    wordings = wordings_of({})
    seven, eleven = ({grammar_for(wordings).senses_of(text): 0.1} for text in ("7", "11"))
    assert not is_seconded(read("eleven"), [eleven, {}, seven], wordings)
    assert is_seconded(read("eleven"), [eleven, {}, eleven], wordings)
