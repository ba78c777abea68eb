import pytest

from tables.houserules.models import RuleSet, RuleVersion
from tables.houserules.versions import save_version
from tables.models import Table
from tests.fixtures import house_with

from .pages import NEW, Editor, edit_url, main_text

LIST = "/admin/rules/"


@pytest.fixture
def urls(rule_set):
    pages = ["", "new/", "presets/", "import/", "compare/", "drafts/1/discard/"]
    pages += [f"{rule_set.pk}/", f"{rule_set.pk}/versions/"]
    pages += [f"versions/{rule_set.newest_id}/{page}/" for page in ("export", "delete")]
    return [LIST + page for page in pages]


def test_visitors_are_sent_to_sign_in(client, urls):
    for url in urls:
        assert client.get(url).url == f"/accounts/login/?next={url}"


def test_only_admins_may_look_or_save(editor, urls, alice, instructor, sign_in):
    for client in sign_in(alice), sign_in(instructor):
        assert {client.get(url).status_code for url in urls} == {403}
        for url in NEW, editor.url, editor.figures_url, f"{editor.url}retire/":
            assert client.post(url, editor.values | {"name": "Mine"}).status_code == 403
    assert RuleSet.objects.get().name == "Main floor"


@pytest.mark.parametrize(
    "path",
    [
        *("99/", "99/versions/", "new/?from=99", "new/?from=x", f"new/?from={'9' * 30}"),
        *("new/?version=x", "new/?preset=x", "new/?draft=9", "compare/?first=x"),
        "versions/99/rules-card/",
    ],
)
def test_a_rule_set_that_does_not_exist(boss, path):
    assert boss.get(LIST + path).status_code == 404


def test_djangos_admin_leads_here_and_changes_nothing(boss, rule_set):
    home = "/admin/houserules/ruleset/"
    assert f'href="{home}"' in boss.get("/admin/").text
    assert boss.get(home).url == LIST
    assert boss.get(f"{home}add/").url == NEW
    assert boss.post(f"{home}{rule_set.pk}/change/", {"name": "X"}).url == edit_url(rule_set)
    assert boss.post(f"{home}{rule_set.pk}/delete/", {"post": "yes"}).status_code == 403
    assert boss.get("/admin/houserules/ruleversion/").status_code == 404
    assert RuleSet.objects.get().name == "Main floor"


def test_the_list_shows_the_newest_version(boss, editor):
    editor.save({"blackjack_pays": "6:5", "pairs-on": True})
    text = main_text(boss.get(LIST))
    saved_at = RuleVersion.objects.get(number=2).saved_at
    assert f"Main floor Version 2 · Pit Boss · {saved_at:%Y-%m-%d %H:%M} UTC" in text
    assert "Bets from 5 to 500 Blackjack pays 6:5" in text
    assert "Side bet: Pairs" in text
    assert "House edge 1.6" in text


def test_the_editor_names_the_tables_that_a_save_changes(boss, rule_set, make_rule_set):
    for name, its_rules in ("Table 9", rule_set), ("Elsewhere", make_rule_set("Other")):
        Table.objects.create(name=name, rule_set=its_rules, rules=its_rules.current)
    response = boss.get(edit_url(rule_set))
    assert "Table 9" in main_text(response)
    assert "Elsewhere" not in main_text(response)
    assert f"/admin/tables/table/add/?rule_set={rule_set.pk}" in response.text


def test_versions_say_what_changed(boss, editor):
    editor.save({"pairs-on": True, "side_bets-pairs-any": ""})
    response = Editor(boss, editor.url).save(
        {
            "max_bet": "1000",
            "insurance": False,
            "surrender": "none",
            "five_under-on": True,
            "side_bets-pairs-any": "5:1",
            "chips-3-value": "2",
            "chips-4-color": "#000000",
        }
    )
    third, second, first = (entry for entry, edge in response.context["rows"])
    assert third.changes == [
        "Maximum bet: changed from “500” to “1,000”",
        "Offer insurance: changed from “On” to “Off”",
        "Kind of surrender: changed from “Late: a dealer blackjack still takes the whole bet”"
        " to “No surrender”",
        "Five Under: changed from “Off” to “1:1”",
        "Pairs, Any pair: changed from “Off” to “5:1”",
        "A chip worth 2 was added",
        "The chip worth 2.50 was removed",
        "The chip worth 5 has a new colour",
    ]
    assert {"Pairs: changed from “Off” to “On”", "Pairs, Suited pair: 25:1"} < set(second.changes)
    assert first.changes == []
    assert all(change in main_text(response) for change in third.changes)


def test_the_last_version_of_a_page_is_compared_with_the_next_pages_first(
    boss, rule_set, monkeypatch
):
    monkeypatch.setattr("tables.houserules.views.sets.VERSIONS_PER_PAGE", 2)
    for penetration in 50, 51:
        save_version(rule_set, house_with(penetration=penetration))
    url = f"{edit_url(rule_set)}versions/"
    assert "changed from “75” to “50”" in main_text(boss.get(url))
    assert "The first version" not in main_text(boss.get(url))
    assert "The first version" in main_text(boss.get(url, {"page": 2}))
