import pytest
from django.urls import reverse
from django.utils import translation

from tables.blackjack.money import Odds
from tables.houserules.versions import save_version
from tables.wording.calls import Spoken
from tables.wording.names import odds_in_full, odds_text
from tests.fixtures import PREMIUMS, house_with
from tests.pages import inline_text_of

from .reading import guide_text


def read(client, name, *args):
    response = client.get(reverse(f"guide:{name}", args=args))
    assert response.status_code == 200
    return response.text


def test_a_visitor_gets_the_default_rules_when_there_are_no_others(client, db):
    page = read(client, "home")
    assert "the default rules" in page
    assert "See them in" not in page
    assert f'class="button primary" href="{reverse("tables:lobby")}"' in page


def test_home_teaches_the_first_rule_set_and_offers_the_others(client, make_rule_set):
    make_rule_set("Stingy", blackjack_pays="6:5")
    other = make_rule_set("<b>Bold</b>")
    page = read(client, "home")
    assert "a blackjack, which pays 6:5" in page
    assert f'href="/rules/{other.pk}/">&lt;b&gt;Bold' in page
    assert "<b>Bold" not in page + read(client, "rule_set", other.pk)


def test_an_old_version_keeps_its_rules_and_points_to_the_newest(client, make_rule_set):
    rule_set = make_rule_set(decks=2)
    old, new = rule_set.current, save_version(rule_set, house_with(decks=8))

    page = read(client, "version", old.pk)
    assert "dealt from 2 decks" in page
    assert "a newer version exists" in page
    for page in (read(client, "version", new.pk), read(client, "rule_set", rule_set.pk)):
        assert "dealt from 8 decks" in page
        assert "a newer version exists" not in page


def test_rules_without_premiums_link_to_some_that_have_them(client, make_rule_set):
    make_rule_set("Plain")
    rich = make_rule_set("<i>Rich</i>", **PREMIUMS)
    page = read(client, "home")
    assert f'href="/rules/{rich.pk}/#premiums">See them in the rule set “&lt;i&gt;Rich' in page
    assert "These rules have none" not in inline_text_of(read(client, "rule_set", rich.pk))


@pytest.mark.parametrize("name", ["rule_set", "version"])
@pytest.mark.parametrize("pk", [999, 10**30])
def test_unknown_rules_are_not_found(client, db, name, pk):
    assert client.get(reverse(f"guide:{name}", args=[pk])).status_code == 404


def test_japanese_has_all_odds_both_ways():
    odds = Odds(7, 4)
    premiums = dict.fromkeys(PREMIUMS, "7:4")
    house = house_with(blackjack_pays="7:4", side_bets={"pairs": {"any": "7:4"}}, **premiums)
    with translation.override("ja"):
        text, short, full = guide_text(house), odds_text(odds), odds_in_full(odds)
    assert "2.75" in full
    assert text.count(short) == text.count(full) > 0


def test_calls_stay_in_english_beside_their_gloss(monkeypatch):
    monkeypatch.setattr(Spoken, "gloss", "ベット締切")
    assert "No more bets ベット締切" in guide_text(house_with())
