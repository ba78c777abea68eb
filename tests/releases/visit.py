"""Use the casino of an earlier release, and fail unless all is as that release said."""

import html

from django.conf import settings
from django.test import Client
from django.urls import reverse

from casino import cli
from casino.accounts.models import User
from tables.models import Round
from tables.wallets.ledger import balance_of
from tests.players import Player
from tests.trainer.classtables.dealer import Dealer, due_moves
from trainer.classtables.models import Stint


def check(facts):
    assert cli.main(["audit"]) == 0
    assert balances() == facts["balances_before"]

    visitor = Client(SERVER_NAME="localhost")
    visitor.post(reverse("accounts:login"), {"username": "alice", "password": facts["password"]})
    assert "Lady Luck" in visitor.get(reverse("accounts:profile")).text

    for username, pages in facts["pages"].items():
        client = _with_stored_session(facts, username)
        for path, words in pages.items():
            page = client.get(path)
            assert page.status_code == 200, (path, page.status_code)
            assert words in html.unescape(page.text), (path, words)

    player, *_ = finish_rounds(facts)
    assert balances() == facts["balances_after"]
    player.bet("10")
    player.play_out()
    assert cli.main(["audit"]) == 0


def balances():
    return {user.username: balance_of(user.pk) for user in User.objects.order_by("pk")}


def finish_rounds(facts):
    """Everybody stands. Returns the players."""
    players = []
    for each in facts["unfinished"]:
        stored = Round.objects.get(pk=each["round"])
        assert (stored.status, stored.format) == (Round.Status.OPEN, each["format"])
        user = User.objects.get(username=each["player"])
        players.append(Player(_with_stored_session(facts, user.username), user, stored.table))
        name = each.get("dealer")
        play_out(players[-1], name and dealer_at(stored.table, _with_stored_session(facts, name)))
        stored.refresh_from_db()
        assert stored.status == Round.Status.SETTLED
    return players


def play_out(player, dealer):
    while player.play_out() or (dealer and due_moves(player.table)):
        if dealer:
            dealer.deal_on()


def dealer_at(table, client):
    dealer = Dealer(client, table)
    if stint := Stint.objects.filter(class_table=table.pk).first():
        dealer.sequence = stint.sequence
    return dealer


def _with_stored_session(facts, username):
    client = Client(SERVER_NAME="localhost")
    client.cookies[settings.SESSION_COOKIE_NAME] = facts["sessions"][username]
    return client
