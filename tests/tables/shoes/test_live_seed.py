"""A live shoe's hash is public from the start. Its seed and order are nowhere."""

import base64
import logging
import re

import pytest
from django.contrib.admin import site
from django.urls import reverse

from tables.blackjack import dealer
from tables.blackjack.cards import format_cards
from tables.blackjack.shoe import shoe_order
from tables.blackjack.shuffle import seed_hash
from tables.live import replays
from tables.live.recovery import breakdown
from tables.models import Shoe
from tables.shoes.records import record_of
from tests.players import run_out_the_clock
from tests.tables.shoes.dealing import reseed
from tests.tables.sockets import next_frame, open_socket

SEED = bytes.fromhex("9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08")
_TO_COME = shoe_order(SEED, 6)[40:46]
SECRETS = [
    SEED.hex()[:16],
    repr(SEED)[2:24],
    base64.b64encode(SEED).decode()[:16],
    format_cards(_TO_COME),
    repr(_TO_COME)[1:-1],
]


def leaks_in(text):
    return [secret for secret in SECRETS if secret.lower() in text.lower()]


@pytest.fixture
def boss(player, admin, table, caplog):
    """An admin with rounds played from the live shoe, and one under way."""
    caplog.set_level(logging.DEBUG)
    reseed(table, SEED)
    boss = player(admin, table).sit(4)
    boss.bet("10")
    boss.play_out()
    while not boss.buttons:
        boss.bet("10")
    return boss


def test_a_new_shoes_hash_is_shown_before_its_first_bet(retired, player, bob):
    table = retired.table
    shoe, watcher = table.shoe, player(bob, table)
    assert shoe != retired
    assert not shoe.rounds.exists()
    published = seed_hash(bytes.fromhex(shoe.seed))
    assert published in watcher.client.get(reverse("tables:shoe", args=[shoe.pk])).text
    assert published in watcher.page


def test_a_live_shoes_pages_do_not_depend_on_its_seed(table, sign_in, admin):
    client = sign_in(admin)
    urls = [reverse("tables:shoe", args=[table.shoe_id]), reverse("tables:shoes", args=[table.pk])]

    def pages():
        return [re.sub(r'"[A-Za-z0-9]{64}"', "", client.get(url).text) for url in urls]

    before = pages()
    Shoe.objects.update(seed=SEED.hex())
    assert pages() == before
    assert all(table.shoe.seed_hash in page for page in before)


def test_a_live_shoe_has_no_record(table, sign_in, admin):
    url = reverse("tables:shoe_record", args=[table.shoe_id])
    assert sign_in(admin).get(url).status_code == 404
    with pytest.raises(ValueError, match="still in play"):
        record_of(table.shoe)


def admin_pages():
    for model in site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        for row in model._default_manager.all():
            yield reverse(f"{name}_change", args=[row.pk])


# Iterating is the one way to read any response, but Django warns if it streams asynchronously.
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_no_page_or_download_holds_the_seed(boss, table, caplog):
    shoe = reverse("tables:shoe", args=[table.shoe_id])
    starts = ["/", "/tables/", "/wallet/", "/admin/", boss.url, f"{boss.url}frame/", shoe]
    waiting, seen = {*starts, *admin_pages()}, {}
    while waiting:
        url = waiting.pop()
        response = boss.client.get(url, follow=True)
        assert response.status_code == 200, url
        seen[url] = f"{response.headers} {b''.join(response).decode(errors='replace')}"
        links = re.findall(r'<a [^>]*href="(/(?:tables|wallet)/[^"?#]*)', seen[url])
        waiting |= set(links) - seen.keys()
    assert reverse("tables:shoes", args=[table.pk]) in seen
    assert [url for url, text in seen.items() if leaks_in(text)] == []
    assert leaks_in(caplog.text) == []


def test_no_frame_holds_the_seed(server, boss):
    with open_socket(server, f"{boss.url}socket/", boss.client) as socket:
        sent = [next_frame(socket), boss.play_out().text, next_frame(socket)]
    assert all(seed_hash(SEED) in frame for frame in sent)
    assert leaks_in("".join(sent)) == []


def test_a_crash_tells_the_seed_to_neither_the_page_nor_the_log(
    boss, table, monkeypatch, caplog, settings, mailoutbox
):
    def crash(round, move):
        raise RuntimeError(round, round.shoe, Shoe.objects.get())

    settings.DEBUG, settings.ADMINS = False, [("Admin", "admin@example.com")]
    boss.client.raise_request_exception = False
    monkeypatch.setattr(dealer, "apply", crash)
    # So that the page meets the crash too, and the shoe stays in play.
    replays._kept.clear()
    monkeypatch.setattr(breakdown, "check", lambda table_id: False)
    responses = [boss.client.get(boss.url), boss.post("leave")]
    run_out_the_clock(table)
    assert [response.status_code for response in responses] == [500, 500]
    assert caplog.text.count("RuntimeError: (Round(") >= 3
    assert leaks_in(caplog.text + "".join(response.text for response in responses)) == []
    assert mailoutbox == []
