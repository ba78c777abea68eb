import re
from uuid import uuid4

import pytest

from tables.wallets.ledger import balance_of
from tables.wallets.models import Entry, Transfer
from tests.pages import text_of
from tests.players import set_balance


def test_a_statement_lists_its_owners_transfers_newest_first(player, alice, bob, table, stack):
    stack(table, "AS 9H KD 7C")
    lady = player(alice, table).sit()
    lady.bet("5")
    assert re.search(
        r"Settlement · Blackjack .* Test table · Round \d+ \+12.50 1,007.50 "
        r"Stake · Bet .* −5 995 Opening grant .* \+1,000 1,000",
        text_of(lady.client.get("/wallet/").text),
    )
    assert "Blackjack" not in player(bob, table).client.get("/wallet/").text.partition("<main")[2]


def test_a_long_statement_is_paged_without_gaps(sign_in, alice):
    for chips in range(1, 61):
        set_balance(alice, chips)
    client = sign_in(alice)
    first = client.get("/wallet/", {"before": "junk"}).context
    second = client.get("/wallet/", {"before": first["older"]}).context
    balances = [entry.balance_after // 100 for entry in first["entries"] + second["entries"]]
    assert balances == [*range(60, 0, -1), 1000]
    assert second["older"] is None


def adjust(client, user, **fields):
    fields = {"amount": "-250", "reason": "Paid <b>twice</b>", "key": uuid4(), **fields}
    return client.post(f"/admin/wallets/wallet/{user.wallet.pk}/adjust/", fields)


def test_an_adjustment_is_one_new_transfer_with_its_reason(sign_in, admin, alice):
    key = uuid4()
    for _ in range(2):
        assert adjust(sign_in(admin), alice, key=key).status_code == 302
    assert balance_of(alice.pk) == 75_000
    assert Transfer.objects.get(kind="adjustment").made_by == admin
    assert "Paid &lt;b&gt;twice" in sign_in(alice).get("/wallet/").text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"reason": " "}, "This field is required."),
        ({"amount": "0"}, "An adjustment of zero changes nothing."),
        ({"amount": "lots"}, "Enter an amount in digits"),
        ({"amount": "-1,000.01"}, "The wallet holds only 1,000."),
        ({"amount": "999999999999999"}, "An adjustment may be at most 1,000,000,000."),
    ],
)
def test_a_bad_adjustment_changes_nothing(sign_in, admin, alice, fields, message):
    assert message in adjust(sign_in(admin), alice, **fields).text
    assert balance_of(alice.pk) == 100_000


def test_only_an_admin_adjusts(sign_in, instructor, alice):
    for user in (alice, instructor):
        adjust(sign_in(user), alice, amount="5")
    assert balance_of(alice.pk) == 100_000


def test_the_ledger_is_read_only_in_the_admin(sign_in, admin):
    client, entry = sign_in(admin), Entry.objects.first()
    for model, pk in (
        ("wallet", entry.wallet_id),
        ("transfer", entry.transfer_id),
        ("entry", entry.pk),
    ):
        url = f"/admin/wallets/{model}/"
        assert client.get(url).status_code == 200
        assert "1,000" in client.get(f"{url}{pk}/change/").text
        for action in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert client.post(url + action).status_code == 403
    by_wallet = client.get("/admin/wallets/entry/", {"wallet__id__exact": entry.wallet_id})
    assert by_wallet.context["cl"].result_count == 1
