from tables.models import Round, Shoe
from tables.reports.audit import faults
from tables.wallets.models import Entry
from tests.benchmarks import past_rows
from tests.players import set_balance


def test_a_made_past_passes_the_audit_and_play_goes_on(
    transactional_db, player, alice, bob, make_table, monkeypatch
):
    monkeypatch.setattr(past_rows, "SHOES_A_TABLE", 1)
    monkeypatch.setattr(past_rows, "ROUNDS_A_BATCH", 25)
    set_balance(alice, 100_000)
    set_balance(bob, 100_000)
    lady = player(alice, make_table("One", decks=1)).sit()
    player(bob, make_table("Two", decks=1)).sit(1, 2)
    past_rows.store_past(entries=500)
    assert 500 <= Entry.objects.count() < 550
    assert Shoe.objects.values("seed").distinct().count() < Shoe.objects.count()
    rounds = Round.objects.count()
    lady.bet("10")
    assert (Round.objects.count(), list(faults())) == (rounds + 1, [])
