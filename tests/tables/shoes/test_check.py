"""What the engine deals passes, and each kind of tampering fails at its first place."""

import random
from dataclasses import replace

import pytest

from tables.blackjack.cards import parse_cards
from tables.blackjack.errors import IllegalError, MalformedError, Problem
from tables.blackjack.formats.shoe_check import check
from tables.blackjack.formats.shoe_record import Ending
from tables.blackjack.shuffle import seed_hash
from tests.tables.shoes.dealing import as_json, dealt_shoe, from_json, seed_of

# Round 3 is 4C KD AH 2S 2H 7S KH from place 6, and round 11 goes on from the discards.
SHOE = dealt_shoe(
    bytes(range(32)), spots=1, before_deal=[1], after_deal=[2], decks=1, penetration=95
)
LONG_ROUNDS = {"spots": 7, "decks": 1, "burn": 5, "resplit_aces": True, "hit_split_aces": True}
OTHER_SEED = seed_of(7)


def fault_in(record, noted_hash=None):
    with pytest.raises(IllegalError) as caught:
        check(record, noted_hash)
    return caught.value.problem, caught.value.params


def with_round(number, record=SHOE, /, **changes):
    rounds = (replace(r, **changes) if r.number == number else r for r in record.rounds)
    return replace(record, rounds=tuple(rounds))


def test_every_shoe_that_the_engine_deals_passes():
    rng, refills = random.Random(5), 0
    for _ in range(25):
        record = dealt_shoe(
            rng.randbytes(32),
            spots=rng.randint(1, 7),
            before_deal=rng.sample(range(1, 5), 2),
            relieved=rng.sample(range(1, 9), rng.choice([0, 3])),
            decks=rng.choice([1, 1, 2]),
            burn=rng.randint(0, 5),
            penetration=rng.choice([10, 75, 95, 95]),
            hole_card=rng.choice(["peek", "none"]),
        )
        rebuilt = check(from_json(as_json(record)), record.hash)
        places = [place for _, drawn in rebuilt.rounds for place in drawn] + [*rebuilt.undealt]
        assert [place.number for place in places] == list(range(1, len(places) + 1))
        refills += record.drawn > rebuilt.size
    assert refills >= 3


@pytest.mark.parametrize(("before_deal", "drawn"), [([], 52), ([1], 57)])
def test_a_round_that_runs_out_of_cards_passes(before_deal, drawn):
    # After a round that was called off, the five discards are shuffled and all burned.
    record = dealt_shoe(seed_of(1), before_deal=before_deal, **LONG_ROUNDS)
    assert (record.rounds[-1].ending, record.drawn) == (Ending.OUT_OF_CARDS, drawn)
    last = record.rounds[-1]
    assert sum(place.is_burned for place in check(record).rounds[-1][1]) == 5
    longer = with_round(last.number, record, cards=last.cards + parse_cards("AS"))
    assert fault_in(longer) == (Problem.CARD_BEYOND_SHOE, {"round": last.number, "number": 48})


@pytest.mark.parametrize(
    ("cards", "number", "card", "expected"),
    [
        pytest.param("4C KD AS 2S 2H 7S KH", 3, "AS", "AH", id="changed"),
        pytest.param("4C 2H AH 2S KD 7S KH", 2, "2H", "KD", id="swapped"),
        pytest.param("4C KD AH 9C 2S 2H 7S KH", 4, "9C", "2S", id="added"),
        pytest.param("4C KD AH 2S 7S KH", 5, "7S", "2H", id="dropped"),
        pytest.param("KD AH 2S 2H 7S KH AD", 1, "KD", "4C", id="skipped"),
    ],
)
def test_a_card_out_of_place(cards, number, card, expected):
    assert fault_in(with_round(3, cards=parse_cards(cards))) == (
        Problem.WRONG_CARD,
        {"round": 3, "number": number, "card": card, "expected": expected, "place": 5 + number},
    )


def test_no_card_can_be_changed_or_dropped_even_among_the_discards():
    for round in SHOE.rounds:
        for index, card in enumerate(round.cards):
            before, after = round.cards[:index], round.cards[index + 1 :]
            other = card._replace(suit="S" if card.suit != "S" else "H")
            _, where = fault_in(with_round(round.number, cards=(*before, other, *after)))
            assert (where["round"], where["number"]) == (round.number, index + 1)
            fault_in(with_round(round.number, cards=before + after))


def rounds(*numbers):
    return replace(SHOE, rounds=tuple(SHOE.rounds[number - 1] for number in numbers))


@pytest.mark.parametrize(
    ("record", "problem", "where"),
    [
        (rounds(1, 2, 4), Problem.ROUND_MISPLACED, {"round": 4, "place": 13, "expected": 6}),
        (rounds(1, 3, 2), Problem.ROUND_MISPLACED, {"round": 3, "place": 6, "expected": 2}),
        (rounds(2, 3), Problem.ROUND_MISPLACED, {"round": 2, "place": 2, "expected": 1}),
        (rounds(1, 2, 2), Problem.ROUND_OUT_OF_ORDER, {"round": 2, "previous": 2}),
        (rounds(*range(1, 11)), Problem.WRONG_CARD_COUNT, {"place": 62, "expected": 48}),
        (
            with_round(3, start=6, cards=SHOE.rounds[2].cards[1:]),
            Problem.ROUND_MISPLACED,
            {"round": 3, "place": 7, "expected": 6},
        ),
        (
            with_round(2, cards=parse_cards("QC 7H 2D 4H 4C")),
            Problem.ROUND_MISPLACED,
            {"round": 3, "place": 6, "expected": 7},
        ),
        (
            with_round(3, ending=Ending.OUT_OF_CARDS),
            Problem.CARDS_WERE_LEFT,
            {"round": 3, "place": 13},
        ),
        (replace(SHOE, penetration=91), Problem.ROUND_BEHIND_CUT_CARD, {"round": 11}),
    ],
)
def test_a_round_out_of_place(record, problem, where):
    assert fault_in(record) == (problem, where)


def test_a_round_may_start_right_at_the_cut_card():
    assert check(replace(SHOE, penetration=93)).cut == SHOE.rounds[-1].start


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"seed": OTHER_SEED.hex()}, Problem.SEED_NOT_HASHED),
        ({"hash": seed_hash(OTHER_SEED)}, Problem.SEED_NOT_HASHED),
        ({"seed": OTHER_SEED.hex(), "hash": seed_hash(OTHER_SEED)}, Problem.WRONG_CARD),
        ({"decks": 2}, Problem.WRONG_CARD),
        ({"burn": 2}, Problem.ROUND_MISPLACED),
    ],
)
def test_a_changed_seed_hash_or_setting(changes, problem):
    assert fault_in(replace(SHOE, **changes))[0] is problem


def test_only_the_noted_hash_exposes_a_record_that_was_forged_whole():
    forged = dealt_shoe(OTHER_SEED, decks=1)
    check(forged)
    assert fault_in(forged, SHOE.hash) == (Problem.OTHER_HASH_NOTED, {})


@pytest.mark.parametrize(("burn", "marked"), [(0, [1, 2, 4]), (2, [2, 4])])
def test_a_new_dealers_burn_passes_only_where_it_was_made(burn, marked):
    record = dealt_shoe(seed_of(3), before_deal=[2], relieved=[1, 2, 4], decks=1, burn=burn)
    assert [round.number for round in record.rounds if round.relief_burn] == marked
    assert (as_json(record)["version"], from_json(as_json(record))) == (2, record)
    burned = [sum(place.is_burned for place in places) for _, places in check(record).rounds]
    assert burned[:4] == [burn or 1, 1, 0, 1]
    for round in record.rounds:
        fault_in(with_round(round.number, record, relief_burn=not round.relief_burn))


def test_a_continuous_shuffler_deals_one_round_from_the_top():
    record = dealt_shoe(bytes(range(32)), before_deal=[1], shuffler="continuous", burn=3)
    written = as_json(record)
    assert from_json(written) == record
    assert {"burn", "penetration"}.isdisjoint(written)
    assert record.rounds[-1].cards[:3] == parse_cards("AS 3D 7H")
    rebuilt = check(record, record.hash)
    assert (rebuilt.cut, len(rebuilt.rounds)) == (None, 2)

    more = replace(
        record.rounds[-1], number=3, start=record.drawn, cards=(rebuilt.undealt[0].card,)
    )
    longer = replace(record, rounds=(*record.rounds, more), drawn=record.drawn + 1)
    assert fault_in(longer) == (Problem.ROUND_BEHIND_CUT_CARD, {"round": 3})
    assert (
        fault_in(with_round(2, record, cards=record.rounds[1].cards[1:]))[0] is Problem.WRONG_CARD
    )
    for tampered in ({"burn": 1}, {"version": 1}, {"shuffler": "shoe"}, {"shuffler": []}):
        with pytest.raises(MalformedError):
            from_json(written | tampered)
