"""Each way of damaging the books is named."""

import pytest
from django.db import connection

from casino.cli import main
from tables.models import Round, Shoe
from tables.reports.audit import faults
from tables.wallets import ledger
from tables.wallets.models import Transfer


@pytest.fixture
def books(player, alice, table, stack):
    """One round settled, and one in play with 40 staked."""
    lady = player(alice, table).sit(4)
    stack(table, "TS 9H TD 9C")
    lady.bet("100")
    lady.choose("stand")
    stack(table, "5S 9H 6D 9C")
    lady.bet("40")
    assert list(faults()) == []
    return Round.objects.earliest("pk")


def tamper(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        assert cursor.rowcount


def test_a_transfer_that_does_not_balance(books):
    tamper("UPDATE wallets_entry SET amount = amount + 50 WHERE amount = 20000")
    key = f"round:{books.pk}:spot:4:hand:0"
    assert f"Transfer {key} does not balance: its entries sum to 0.50." in faults()


def test_a_balance_that_is_not_its_entries(books, alice):
    tamper("UPDATE wallets_wallet SET balance = 500000 WHERE kind = 'player'")
    assert list(faults()) == [
        f"Wallet player:{alice.pk} holds 5,000, but its entries sum to 1,060."
    ]


def test_a_wrong_balance_on_a_statement(books):
    tamper("UPDATE wallets_entry SET balance_after = 1 WHERE amount = 20000")
    (fault,) = faults()
    assert "shows a balance of 0.01, not 1,100" in fault


def post(key, legs, **fields):
    ledger.post([ledger.Order(key, Transfer.Kind.SETTLEMENT, legs, **fields)])


def test_chips_missing_from_a_table(books, table):
    post("skim", {f"table:{table.pk}": -1000, f"house:{table.pk}": 1000})
    assert list(faults()) == [
        "Transfer skim belongs to no round.",
        f"Wallet table:{table.pk} holds 30, but the unsettled stakes are 40.",
    ]


def test_a_round_paid_twice_in_books_that_balance(books, table, alice):
    post("again", {f"house:{table.pk}": -100, f"player:{alice.pk}": 100}, round_number=books.pk)
    (fault,) = faults()
    assert fault.startswith(f"Round {books.pk}: transfer again should be [none] but is [house:")


def test_a_round_that_replays_to_another_result(books):
    books.inputs[-1]["move"] = "surrender"
    books.save()
    (fault,) = faults()
    assert f"Round {books.pk}: transfer round:{books.pk}:spot:4:hand:0 should be" in fault


def test_a_void_round_is_replayed_too(books):
    books.inputs[-1] |= {"move": "void", "reason": "called_off"}
    books.status = "void"
    books.save()
    (fault,) = faults()
    assert "+100, table" in fault.partition("but is")[0]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"inputs": [{"move": "nonsense"}]}, "it cannot be replayed"),
        ({"status": "void"}, "it is stored as “Void” but replays as “Settled”"),
        ({"position": 1}, "it does not start where the round before it ended"),
    ],
)
def test_a_damaged_round(books, change, problem):
    Round.objects.filter(pk=books.pk).update(**change)
    assert any(fault.startswith(f"Round {books.pk}: {problem}") for fault in faults())


def test_no_fault_gives_a_seed_away(books):
    Round.objects.update(inputs=[{"move": "nonsense"}])
    assert Shoe.objects.get().seed not in "".join(faults())


@pytest.mark.parametrize("column", ["seed", "seed_hash"])
@pytest.mark.parametrize("value", ["5e" * 32, "not hexadecimal"])
def test_a_seed_that_does_not_give_its_hash(make_table, column, value):
    make_table("Sound")
    shoe = make_table("Damaged").shoe
    Shoe.objects.filter(pk=shoe.pk).update(**{column: value})
    assert list(faults()) == [f"Shoe {shoe.pk}: its seed does not give its published hash."]


def test_the_command_exits_with_1_and_names_the_fault(books, capsys):
    assert main(["audit"]) == 0
    assert capsys.readouterr().out == "Audit passed. Wallets: 4. Transfers: 4. Rounds: 2.\n"
    tamper("UPDATE wallets_wallet SET balance = 1 WHERE kind = 'house'")
    assert main(["audit"]) == 1
    assert "holds 0.01, but its entries sum to −100" in capsys.readouterr().out
