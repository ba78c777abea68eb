import pytest

from tables.live import dealers
from tables.lobby.private import admit
from tables.reports.audit import faults
from trainer.classtables.service import open_class_table
from trainer.seat.dealing import Mode

from .dealer import Dealer


@pytest.fixture(autouse=True)
def _audit_is_clean_afterwards(db, stack):
    yield
    assert list(faults()) == []


@pytest.fixture
def carol(django_user_model):
    return django_user_model.objects.create_user("carol", display_name="Carol")


@pytest.fixture
def make_class(make_rule_set, instructor, alice, bob, carol):
    """Carol has the shoe."""

    def make_class(**settings):
        rule_set = make_rule_set(**settings)
        table = open_class_table(instructor.pk, "Tuesday", rule_set, Mode.PRACTICE, 300).table
        for user in (alice, bob, carol):
            admit(table, user.pk)
        dealers.pass_the_shoe(table.pk, carol.pk)
        return table

    return make_class


@pytest.fixture
def table(make_class):
    return make_class()


@pytest.fixture
def dealer(sign_in, carol, table):
    return Dealer(sign_in(carol), table)


@pytest.fixture
def bettor(table, dealer, stack, player, alice):
    """Alice has bet 25, and will hold 19 against 18."""
    stack(table, "TS 9H 9D 9C")
    alice = player(alice, table).sit(4)
    dealer.deal_on()
    alice.bet("25")
    return alice
