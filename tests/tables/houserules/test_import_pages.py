from dataclasses import replace

import pytest
from django.urls import reverse

from tables.blackjack.rules import Rules
from tables.houserules.models import Draft, RuleSet, RuleVersion
from tables.houserules.presets import all_presets
from tests.tables.houserules.pages import IMPORT, export, upload

from .pages import NEW, Editor, main_text


@pytest.mark.slow
def test_every_preset_is_offered_and_survives_the_editor(boss):
    text = main_text(boss.get(reverse("houserules:presets")))
    assert "Classic House edge 0.33" in text
    for preset in all_presets():
        assert preset.note in text
        Editor(boss, f"{NEW}?preset={preset.slug}").save()
        assert RuleSet.objects.get(name=preset.name).current.house == preset.house


def test_an_export_opens_in_the_editor_and_is_saved_only_when_published(boss, make_rule_set):
    original = make_rule_set("東京", currency="¥", bet_step="5", calls={"void": "No round"})
    editor = Editor(boss, IMPORT, upload(boss, export(boss, original).content))
    assert editor.values["name"] == "東京"
    assert (RuleVersion.objects.count(), Draft.objects.count()) == (1, 0)

    editor.save(name="Copy")
    assert RuleSet.objects.get(name="Copy").current.house == original.current.house


def test_a_file_becomes_the_next_version_of_a_set(boss, rule_set):
    Editor(boss, IMPORT, upload(boss, b'name = "Else"\nburn = 3', rule_set=rule_set.pk)).save()
    assert RuleSet.objects.get(name="Main floor").current.house.burn == 3


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"decks = 9", "decks"), (b"burn = 1\ndecks = = 2", "line 2"), (b"#" * 70_000, "64")],
    ids=["key", "line", "size"],
)
def test_a_refusal_says_where(boss, data, words):
    response = upload(boss, data)
    error = response.context["fault"]
    assert words in error.lower()
    assert error in main_text(response)


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ('../High "limit"; 6:5', 'filename="high-limit-6-5-v1.toml"'),
        ("???", 'filename="rules-v1.toml"'),
        ("東京", "filename*=utf-8''%E6%9D%B1%E4%BA%AC-v1.toml"),
    ],
)
def test_any_name_makes_a_safe_file_name(boss, make_rule_set, name, disposition):
    assert export(boss, make_rule_set(name))["Content-Disposition"] == f"attachment; {disposition}"


def test_an_empty_file_is_the_default_game(boss):
    Editor(boss, IMPORT, upload(boss, b"")).save(name="Empty")
    rules = RuleSet.objects.get().current.house.rules
    assert replace(rules, min_bet=None, max_bet=None) == Rules()
