"""House-built side bets in the editor, sent as the builder's script names their fields."""

import html
import json
import re
from fractions import Fraction

import pytest
from django.urls import reverse

from tables.blackjack.moves import StakeRange
from tables.blackjack.side_bets.published import PUBLISHED
from tables.houserules.models import Draft, RuleSet, RuleVersion

from .pages import NEW, Editor, main_of, main_text

SUITED = {
    "bets-3-title": "<b>幸運</b> 100%",
    "bets-3-cards": "two",
    "bets-3-2-pays": "２５対１",
    "bets-3-2-name": "Royal",
    "bets-3-2-ranks": "k q",
    "bets-3-2-same_suit": "on",
    "bets-3-10-pays": "5:2",
    "bets-3-10-same_suit": "on",
}


def bets():
    return RuleSet.objects.first().current.house.to_mapping()["side_bets"]


def starting_points(editor):
    found = re.findall(r'data-does="addBet" data-values="([^"]*)"', editor.response.text)
    return [json.loads(html.unescape(each).replace("bets-0-", "bets-1-")) for each in found]


def figures_of(response, slot):
    [bet] = [each for each in response.context["side_bets"] if each.slot == slot]
    return bet


def test_a_bet_is_published_with_its_lines_in_order_and_the_tables_limits(editor):
    editor.add(SUITED | {"bets-3-max": "50"})
    review = editor.review()
    assert "<b>幸運" not in main_of(review)
    editor.press(review, "publish")
    lines = [
        {"name": "Royal", "pays": "25:1", "ranks": "KQ", "same_suit": True},
        {"pays": "5:2", "same_suit": True},
    ]
    assert bets() == {"b_b_100": {"title": "<b>幸運</b> 100%", "cards": "two", "lines": lines}}
    assert RuleSet.objects.get().current.house.side_bet_limits["b_b_100"] == StakeRange(500, 5000)
    assert "already saved, as version 2" in main_text(editor.press(review, "publish"))


def test_a_bet_keeps_its_name_and_no_new_one_takes_it(boss, editor):
    editor.add(SUITED | {"bets-3-title": "幸運"})
    editor.save()
    Editor(boss, editor.url).save({"bets-1-title": "Renamed"})
    assert list(bets()) == ["side_bet"]

    again = Editor(boss, editor.url)
    again.remove("bets-1-")
    again.add(SUITED | {"bets-3-title": ""})
    again.save()
    assert list(bets()) == ["side_bet_2"]


@pytest.mark.parametrize(("title", "name"), [("Pairs", "pairs_2"), ("Insurance", "insurance")])
def test_a_title_may_be_that_of_another_stake(editor, title, name):
    editor.add(SUITED | {"bets-3-title": title, "bets-3-min": "0.3"})
    editor.save({"pairs-on": True})
    assert list(editor.errors) == ["bets-3-min"]
    editor.save({"bets-3-min": ""})
    assert list(bets()) == ["pairs", name]


def test_each_starting_point_is_the_published_bet_in_either_language(boss, admin):
    admin.language = "ja"
    admin.save()
    editor = Editor(boss, NEW)
    for start, published in zip(starting_points(editor), PUBLISHED.values(), strict=True):
        assert start["bets-1-title"] != published.title
        editor.remove("bets-1-")
        editor.add(start)
        [built] = editor.review(name="新").context["figures"].house.rules.side_bets.values()
        assert (built.title, built.cards) == (published.title, published.cards)
        assert built.lines == published.lines


LINE = "bets-3-2"
THIRTEEN = {
    f"bets-3-{n}-{part}": it
    for n in range(20, 31)
    for part, it in (("pays", "1:1"), ("total", "9"))
}
FOUR_MORE = {name.replace("-3-", f"-{n}-"): it for n in range(4, 8) for name, it in SUITED.items()}
REFUSED = [
    ("bets-3-11", {"bets-3-11-pays": "2:1"}, "100%, Line 3 — This line has no condition"),
    (f"{LINE}-jackpot", {f"{LINE}-jackpot": "on"}, "The key 'jackpot' is unknown"),
    ("bets-3", THIRTEEN, "100% — A side bet has 1 to 12 lines, not 13"),
    ("bets-4", {"bets-4-cards": "two"}, "Side bet 2 — A side bet has 1 to 12 lines, not 0"),
    ("side_bets", FOUR_MORE, "Side bets — A house has at most 4 side bets, not 5"),
    (f"{LINE}-pays", {f"{LINE}-pays": ""}, "Line 1, Odds — Give this line its odds"),
    (f"{LINE}-pays", {f"{LINE}-pays": "20000:1"}, "may pass 10000"),
    (f"{LINE}-ranks", {f"{LINE}-ranks": "queens"}, "'QUEENS' is not ranks"),
    (f"{LINE}-ranks", {f"{LINE}-ranks": ""}, "Type the ranks"),
    (f"{LINE}-of_a_kind", {f"{LINE}-of_a_kind": "2"}, "cannot go with certain ranks"),
    (f"{LINE}-straight", {f"{LINE}-straight": "on"}, "Straight — This does not fit the cards"),
    (f"{LINE}-total", {f"{LINE}-total": "20", f"{LINE}-total_to": "9"}, "below the first"),
    ("bets-3-title", {"bets-3-title": "x" * 61}, "at most 60 characters"),
    ("bets-3-max", {"bets-3-max": "7.25"}, "Maximum stake — 7.25 is not a multiple"),
]


@pytest.mark.sample(5)
@pytest.mark.parametrize(("field", "typed", "words"), REFUSED)
def test_a_fault_is_refused_by_name_and_loses_nothing(editor, field, typed, words):
    editor.add(SUITED | typed)
    response = editor.save()
    assert list(editor.errors) == [field]
    assert words in main_text(response)
    assert f'id="id_{field}"' in main_of(response)
    assert (SUITED | typed).items() <= editor.values.items()
    assert RuleVersion.objects.count() == 1


def test_faults_in_a_bet_hide_no_others(editor):
    faults = {"bets-3-cards": "all", f"{LINE}-pays": "9", f"{LINE}-ranks": "X", "bets-3-min": "x"}
    editor.add(SUITED | faults | FOUR_MORE | {"bets-3-11-pays": "2:1"})
    editor.save(penetration="5")
    assert editor.errors.keys() == {*faults, "bets-3-11", "side_bets", "penetration"}


def test_an_unfinished_bet_survives_a_draft_and_another_admins_version(boss, editor, other_boss):
    typed = SUITED | {"bets-3-11-pays": "3:", "bets-3-11-matches": "0"}
    editor.add(typed)
    editor.keep()
    Editor(other_boss, editor.url).save(burn=3)
    draft = Editor(boss, Draft.objects.get().get_absolute_url())
    assert typed.items() <= draft.values.items()

    assert "changed while you were editing" in main_text(draft.save({"bets-3-11-pays": "1:9"}))
    draft.save()
    assert bets()["b_b_100"]["lines"][2] == {"pays": "1:9", "matches": 0}


def test_each_line_has_its_exact_chance_and_an_example(editor):
    editor.add(SUITED)
    response = editor.figures({"pairs-on": True, "decks": 1})
    royal, suited = (built := figures_of(response, "bets-3")).lines
    assert (royal.chance.exact, suited.chance.exact) == (Fraction(4, 1326), Fraction(308, 1326))
    [(first, second)] = royal.example
    assert ({first.rank, second.rank}, first.suit) == ({"K", "Q"}, second.suit)
    assert built.edge.exact == pytest.approx(100 * (1 - (4 * 26 + 308 * 3.5) / 1326))
    assert "0.30166% 1 in 332" in main_text(response)

    mixed, colored, never = figures_of(response, "pairs").lines
    assert (mixed.chance.exact, colored.chance.exact) == (Fraction(2, 51), Fraction(1, 51))
    assert (never.example, never.warning) == (
        (),
        "“Suited pair” never comes up with fewer than 2 decks.",
    )


def test_an_unfinished_line_or_form_costs_only_the_bets_edge(editor):
    editor.add(SUITED | {"bets-3-11-pays": "", "bets-3-11-of_a_kind": "2", "bets-3-12-pays": ""})
    response = editor.figures(decks=1, blackjack_pays="6:")
    built = figures_of(response, "bets-3")
    chances = [line.chance and line.chance.exact for line in built.lines]
    assert chances == [Fraction(4, 1326), Fraction(308, 1326), Fraction(3, 51), None]
    assert built.edge is None
    assert "This line has no condition" in main_text(response)


def test_a_line_that_can_never_be_paid_is_warned_of_beside_it_and_in_the_review(editor):
    editor.add(SUITED | {"bets-3-11-pays": "9:1", "bets-3-11-total": "22", f"{LINE}-pays": "2:1"})
    outpaid, paid, impossible = figures_of(editor.figures(), "bets-3").lines
    assert "“Royal” has no effect: another line pays" in outpaid.warning
    assert (paid.warning, str(impossible.chance)) == ("", "0%")
    assert "100%: “Total 22” can never be paid" in main_text(editor.review())


def test_the_rules_card_says_what_a_named_line_is(boss, editor):
    editor.add(SUITED)
    editor.save(shuffler="continuous")
    card = reverse("houserules:rules_card", args=[RuleSet.objects.get().newest_id])
    text = main_text(boss.get(card))
    assert "100%: 5–500 The spot’s first two cards Royal (K-Q in one suit) pays 25:1" in text
    assert "Continuous shuffler" in text
    assert "Side bet: <b>幸運</b> 100%" in main_text(boss.get(reverse("houserules:list")))
