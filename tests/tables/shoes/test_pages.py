import io
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from tables.lib.file_readers import read_record
from tables.live.management import change_table
from tables.models import Round, Shoe, Table
from tables.shoes import views
from tests.pages import text_of
from tests.tables.shoes.dealing import dealt_shoe

VERIFY = "/tables/shoes/verify/"


def page_of(shoe):
    return reverse("tables:shoe", args=[shoe.pk])


def record_of(shoe):
    return reverse("tables:shoe_record", args=[shoe.pk])


def upload(client, content, noted_hash=""):
    record = SimpleUploadedFile("shoe.json", content)
    return text_of(client.post(VERIFY, {"record": record, "noted_hash": noted_hash}).text)


def test_a_retired_shoe_shows_its_seed_and_its_order_by_round(retired, sign_in, bob):
    page = sign_in(bob).get(page_of(retired)).text
    text, first = text_of(page), retired.rounds.earliest("pk").pk
    assert f"Published hash {retired.seed_hash} Seed {retired.seed}" in text
    assert "The record agrees with itself." in text
    assert f"Round {first} Called off before the deal. 8♦ Burned 1 Round" in text
    assert f"Round {first + 1} Void: called off. Q♣ 2 7♥ 3 2♦ 4 4♥ 5 Round" in text
    assert re.search(r"K♠ 49 Cut card 4♠ 50 Q♥ 51 8♠ 52 Discards shuffled \S+ Burned 53 3♦", text)
    assert page.count('class="card ') == retired.position == 62


def test_a_shoe_retired_unused_shows_every_card_as_never_dealt(table, sign_in, bob):
    shoe = table.shoe
    change_table(table.pk, {"is_open": False})
    page = sign_in(bob).get(page_of(shoe)).text
    assert "ends before the cut card" in page
    assert page.partition("Never dealt")[2].count('class="card ') == 312
    assert " 234 Cut card " in text_of(page)


def test_the_download_is_what_was_dealt_and_a_visitor_can_check_it(retired, sign_in, bob, client):
    download = sign_in(bob).get(record_of(retired))
    assert f'attachment; filename="cutcard-shoe-{retired.pk}.json"' in download.headers.values()
    dealt = dealt_shoe(
        bytes(range(32)), spots=1, before_deal=[1], after_deal=[2], decks=1, penetration=95
    )
    numbers = retired.rounds.order_by("pk").values_list("pk", flat=True)
    rounds = tuple(replace(r, number=n) for r, n in zip(dealt.rounds, numbers, strict=True))
    assert read_record(io.BytesIO(download.content)) == replace(
        dealt, shoe=retired.pk, rounds=rounds
    )

    record, noted = download.content, retired.seed_hash.upper()
    assert "matches the hash that you noted" in upload(client, record, noted)
    assert "proves little" in upload(client, record)
    assert "does not give the hash that you noted" in upload(client, record, "0" * 64)
    assert "is not 64 hexadecimal digits" in upload(client, record, "630dcd")
    assert "not valid JSON" in upload(client, record[:99])
    tampered = upload(client, record.replace(b"QC 7H", b"QS 7H"), noted)
    assert "The check failed. Card 1 of round" in tampered
    assert "rebuilt from the seed" not in tampered


def test_a_stacked_shoe_fails_a_check_made_elsewhere(
    player, alice, make_table, stack, monkeypatch, client
):
    table = make_table(burn=0)
    lady, shoe = player(alice, table).sit(4), table.shoe
    stack(table, "TS 9H TD 9C")
    lady.bet("10")
    lady.play_out()
    change_table(table.pk, {"is_open": False})
    record = lady.client.get(record_of(shoe)).content
    monkeypatch.undo()
    assert "but the seed puts" in upload(client, record, shoe.seed_hash)


@pytest.mark.parametrize(
    ("model", "damage", "words"),
    [
        (Shoe, {"seed": "5e" * 32}, "The seed does not give the published hash."),
        (Round, {"inputs": [{"move": "nonsense"}]}, "its rounds end at place 0"),
    ],
)
def test_a_damaged_shoe_says_that_it_fails(retired, sign_in, bob, model, damage, words):
    model.objects.update(**damage)
    text = text_of(sign_in(bob).get(page_of(retired)).text)
    assert "The check failed." in text
    assert words in text


def test_a_private_tables_shoes_are_for_its_guests(retired, sign_in, client, alice, bob, admin):
    Table.objects.update(host=alice)
    retired.table.guests.add(alice)
    clients = [sign_in(alice), sign_in(admin), sign_in(bob), client]
    listing = reverse("tables:shoes", args=[retired.table_id])
    for url in (page_of(retired), record_of(retired), listing):
        assert [each.get(url).status_code for each in clients] == [200, 200, 404, 302]


def test_a_tables_shoes_are_paged_newest_first(make_table, sign_in, bob, monkeypatch):
    table, now = make_table("<b>Mine</b>"), timezone.now()
    make_table("Another")
    newer = [table.shoes.create(rules=table.rules, shuffled_at=now).pk for _ in range(2)]
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    url = reverse("tables:shoes", args=[table.pk])
    pages = [sign_in(bob).get(url, {"page": page}).text for page in ("junk", 2)]
    listed = [[int(number) for number in re.findall(r">Shoe (\d+)<", page)] for page in pages]
    assert listed == [newer[::-1], [table.shoe_id]]
    assert "&lt;b&gt;Mine" in pages[0]
    assert "<b>Mine" not in pages[0]


def test_a_hash_is_checked_on_the_shoes_own_page(retired, sign_in, bob):
    def check(noted):
        return text_of(sign_in(bob).get(page_of(retired), {"noted_hash": noted}).text)

    assert "matches the hash that you noted" in check(f" {retired.seed_hash.upper()} ")
    assert "The check failed." in check("0" * 64)
    for unreadable in ("", "12ab"):
        page = sign_in(bob).get(page_of(retired), {"noted_hash": unreadable})
        assert list(page.context["form"].errors) == ["noted_hash"]
        assert "matches the hash" not in page.text


def test_each_round_of_a_continuous_shuffler_is_found_and_checked(make_table, player, alice):
    table = make_table(shuffler="continuous")
    lady, noted = player(alice, table).sit(4), []
    for _ in range(2):
        table.refresh_from_db()
        noted.append(table.shoe)
        assert "just one round from it" in lady.client.get(page_of(table.shoe)).text
        lady.bet("10")
        lady.play_out()
    listing = reverse("tables:shoes", args=[table.pk])

    def found(sought):
        return [each.shoe for each in lady.client.get(listing, {"q": sought}).context["listed"]]

    for shoe in noted:
        number = shoe.rounds.get().pk
        assert f"Shoe {shoe.pk} Round {number} " in text_of(lady.client.get(listing).text)
        assert found(f" {number} ") == found(shoe.seed_hash[:12].upper()) == [shoe]
        text = upload(lady.client, lady.client.get(record_of(shoe)).content, shoe.seed_hash)
        assert "matches the hash that you noted" in text
        assert "Continuous shuffler" in text
        assert not re.search("cut card|burned|penetration", text, re.IGNORECASE)
    assert [found(sought) for sought in ("9" * 30, "<b>", "\0", "0")] == [[]] * 4
