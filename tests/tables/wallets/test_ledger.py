import pytest
from django.db import IntegrityError, transaction

from tables.lib.storage import AppendOnlyError
from tables.wallets.ledger import BANK, LedgerError, Order, OverdraftError, balance_of, post
from tables.wallets.models import Entry, Transfer, Wallet


def order(key, **legs):
    legs = {name.replace("_", ":"): amount for name, amount in legs.items()}
    return Order(key, Transfer.Kind.ADJUSTMENT, legs)


def take(key, user, amount):
    return order(key, **{BANK: amount, f"player_{user.pk}": -amount})


def test_a_new_user_gets_the_opening_grant_once(alice):
    alice.save()
    assert balance_of(alice.pk) == 100_000
    assert Wallet.objects.get(key=BANK).balance == -100_000


def test_a_retry_is_harmless(alice):
    post([take("a", alice, 100)])
    post([take("a", alice, 100), take("b", alice, 1)])
    assert balance_of(alice.pk) == 99_899


def test_a_key_cannot_be_used_for_another_amount(alice):
    post([take("a", alice, 100)])
    with pytest.raises(LedgerError):
        post([take("a", alice, 200)])


def test_an_overdraft_undoes_the_whole_posting(alice):
    with pytest.raises(OverdraftError):
        post([take("a", alice, 100_000), take("b", alice, 1)])
    assert balance_of(alice.pk) == 100_000
    assert Transfer.objects.count() == 1


def test_the_database_itself_forbids_an_overdraft(alice):
    with pytest.raises(IntegrityError), transaction.atomic():
        Wallet.objects.filter(user=alice).update(balance=-1)


def test_chips_cannot_be_made_or_passed_between_players(alice, bob):
    mine, theirs = f"player_{alice.pk}", f"player_{bob.pk}"
    for legs in (
        {},
        {mine: 5},
        {mine: 5, BANK: -4},
        {mine: 5, "nobody": -5},
        {mine: -5, theirs: 5},
    ):
        with pytest.raises(LedgerError):
            post([order("a", **legs)])


@pytest.mark.parametrize("model", [Transfer, Entry])
def test_the_record_is_append_only(alice, model):
    row = model.objects.first()
    for change in (row.save, row.delete, model.objects.all().delete, model.objects.update):
        with pytest.raises(AppendOnlyError):
            change()
