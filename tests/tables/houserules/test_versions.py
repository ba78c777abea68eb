import pytest
from django.urls import reverse

from tables.houserules.models import RuleSet, RuleVersion
from tables.houserules.versions import save_version
from tables.models import Round, Shoe, Table
from tests.fixtures import house_with

from .pages import NEW, Editor, edit_url, main_text


def url(name, row):
    return reverse(f"houserules:{name}", args=[row.pk])


def delete(client, version):
    return main_text(client.post(url("delete_version", version), follow=True))


def test_versions_of_two_sets_are_compared(boss, rule_set, make_rule_set):
    other = make_rule_set("Other", dealer_hits_soft_17=True, side_bets={"pairs": {"any": "11:1"}})
    query = {"first": rule_set.newest_id, "second": other.newest_id}
    text = main_text(boss.get(reverse("houserules:compare"), query))
    differences = text.partition("Settings that differ")[2].partition("Settings that are")[0]
    assert "Dealer hits soft 17 Off On" in differences
    assert "Pairs, Any pair Off 11:1" in differences
    assert "Decks" not in differences
    assert "Main game 0.33" in text
    assert "Pairs Off 11.254%" in text
    assert "(instead of Dh)" in text


def test_an_old_version_is_restored_as_a_new_one(boss, rule_set, make_rule_set):
    first = rule_set.current
    save_version(rule_set, house_with(burn=4))
    Editor(boss, f"{edit_url(rule_set)}?restore={first.pk}").save()
    assert rule_set.versions.get(number=3).house == first.house

    stranger = make_rule_set("Other").current
    assert boss.get(edit_url(rule_set), {"restore": stranger.pk}).status_code == 404


def test_an_old_version_is_cloned(boss, rule_set):
    old = save_version(rule_set, house_with(burn=4))
    save_version(rule_set, house_with(burn=5))
    Editor(boss, f"{NEW}?version={old.pk}").save(name="Copy")
    assert RuleSet.objects.get(name="Copy").current.house == old.house


def test_a_retired_set_keeps_its_table_and_can_come_back(boss, table):
    text = main_text(boss.post(url("retire", table.rule_set), follow=True))
    assert "Dealt at: Test table" in text
    assert "Add a table" not in text
    assert not RuleSet.objects.offered().exists()

    boss.post(url("bring_back", table.rule_set))
    assert RuleSet.objects.offered().get() == table.rule_set


def test_a_deleted_version_leaves_a_gap_that_is_never_filled(boss, rule_set):
    first = rule_set.current
    second, _ = (save_version(rule_set, house_with(burn=burn)) for burn in (2, 3))
    boss.get(url("versions", rule_set))

    text = delete(boss, second)
    assert "Changes since version 1: Cards burned: changed from “1” to “3”" in text
    assert "The versions before this one were deleted" in delete(boss, first)
    assert save_version(rule_set, house_with()).number == 4


def test_the_newest_version_is_not_deleted(boss, rule_set):
    assert "This is the newest version" in delete(boss, rule_set.current)
    assert RuleVersion.objects.count() == 1


def test_a_version_that_dealt_nothing_goes_with_its_idle_shoe(boss, table):
    unused = table.rules
    newest = save_version(table.rule_set, house_with(burn=2))
    assert Table.objects.get().former_rules == unused
    assert url("delete_version", unused) in boss.get(url("versions", table.rule_set)).text

    assert "Version 1 is deleted" in delete(boss, unused)
    assert Table.objects.get().former_rules is None
    assert Shoe.objects.get().rules == RuleVersion.objects.get() == newest


def test_a_version_whose_shoe_has_a_round_is_in_use(boss, table):
    used, shoe = table.rules, table.shoe
    save_version(table.rule_set, house_with(burn=2))
    Round.objects.create(
        table=table,
        rules=used,
        shoe=shoe,
        position=0,
        format=1,
        status=Round.Status.SETTLED,
        started_at=shoe.shuffled_at,
    )
    page = boss.get(url("versions", table.rule_set))
    assert url("delete_version", used) not in page.text
    assert main_text(page).count("In use") == 1
    for text in main_text(boss.get(url("delete_version", used))), delete(boss, used):
        assert "these records use it: rounds, shoes." in text
    assert (RuleVersion.objects.count(), Shoe.objects.count()) == (2, 2)
    assert Table.objects.get().former_rules == used


def test_a_version_that_a_table_still_deals_is_in_use(boss, table, make_rule_set):
    used = table.rules
    Table.objects.update(rule_set=make_rule_set("Other"))
    save_version(used.rule_set, house_with(burn=2))
    assert "these records use it: shoes, tables." in delete(boss, used)


@pytest.mark.parametrize(
    ("card", "words"),
    [("rules_card", "Five Under pays 1:1"), ("strategy_card", "Hard totals of 4 cards")],
)
def test_any_signed_in_user_has_the_cards(client, alice, sign_in, make_rule_set, card, words):
    version = make_rule_set(five_under="1:1").current
    assert words in main_text(sign_in(alice).get(url(card, version)))
    assert client.get(url(card, version)).status_code == 302
