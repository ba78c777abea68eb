"""A move sends a viewer at most 8 KB."""

import gzip

import pytest

from tables.blackjack.rules import SPOTS
from tables.lobby.private import open_private_table
from tests.fixtures import FOUR_SIDE_BETS, SIDE_BETS
from tests.full_table import CENTRE, CENTRE_MOVES, FullTable
from tests.tables.sockets import next_frame, open_socket

BUDGET = 8000


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_full_table_with_splits_fits_even_uncompressed(make_table, player, stack, language):
    full = FullTable(make_table, player, stack, language)
    centre, sizes = player(full.centre_user, full.table).sit(CENTRE), []

    def measure():
        sizes.append(len(centre.frame.encode()))

    full.bet()
    centre.bet("55", pairs_4="5")
    measure()
    full.decline_even_money()
    centre.choose("insurance")
    full.play_up_to_the_centre()
    for move in CENTRE_MOVES:
        measure()
        centre.choose(move)
    full.play_the_rest()
    measure()
    print(language, "largest frame:", max(sizes))
    assert centre.mode == "betting"
    assert max(sizes) <= BUDGET


def test_the_largest_table_fits_as_the_socket_compresses_it(
    server, player, alice, make_rule_set, stack
):
    """Seven spots with side bets, each split into four hands."""
    alice.language = "ja"
    alice.save()
    table = open_private_table(alice.pk, "Largest", make_rule_set(decks=8, **SIDE_BETS))
    tens = [rank + suit for rank in "TJQK" for suit in "SHDC"] * 4
    stack(table, " ".join([*tens[:7], "9S", *tens[7:14], "9H", *tens[14:56]]))
    lady = player(alice, table).sit(*range(1, 8))
    sides = {f"{name}_{spot}": "1" for name in ("pairs", "three_card") for spot in range(1, 8)}
    lady.bet("17.5", **sides)
    lady.choose(*(["split"] * 3 + ["stand"] * 4) * 7)
    with open_socket(server, f"{lady.url}socket/?language=ja&gzip=1", lady.client) as socket:
        sent = next_frame(socket)
    frame = gzip.decompress(sent)
    print("largest table:", len(frame), "compressed:", len(sent))
    assert frame.count(b'class="hand"') == 29
    assert len(sent) <= BUDGET < len(frame)


@pytest.mark.long
def test_a_table_full_of_backers_fits_compressed(player, alice, bob, admin, make_rule_set, stack):
    """Seven spots, each split and with two backers, who have four side bets like its owner."""
    rule_set = make_rule_set(decks=8, bettors_per_spot=3, **FOUR_SIDE_BETS)
    table = open_private_table(alice.pk, "Backed", rule_set)
    table.guests.add(bob, admin)
    tens = [rank + suit for rank in "TJQK" for suit in "SHDC"] * 2
    stack(table, " ".join([*tens[:7], "9S", *tens[7:14], "9H", *tens[14:28]]))
    owner = player(alice, table).sit(*SPOTS)
    backers = [player(user, table).stand_behind(*SPOTS) for user in (bob, admin)]
    names = ("pairs", "side-double", "side-bet", "side-hand")
    for each in (*backers, owner):
        each.bet("17.5", **{f"{name}_{spot}": "5" for name in names for spot in SPOTS})
    frames = [owner.frame]
    for _spot in SPOTS:
        owner.choose("split")
        frames += [each.choose("match").text for each in backers]
        frames.append(owner.choose("stand", "stand").text)
    assert frames[-1].count('class="behind"') == 14
    assert max(len(gzip.compress(frame.encode(), compresslevel=1)) for frame in frames) <= BUDGET
