import pytest

from tables.houserules.models import RuleVersion

from .pages import main_of, main_text

PAIRS = {"pairs-on": True}
NO_CHIPS = {f"chips-{row}-value": "" for row in range(1, 13)}
NO_LINES = {f"side_bets-pairs-{line}": "" for line in ("any", "same_color", "suited")}


@pytest.mark.sample(12)
@pytest.mark.parametrize(
    ("field", "typed", "words", "also"),
    [
        ("name", " ", "required", {}),
        ("name", "x" * 61, "at most 60", {}),
        ("blackjack_pays", "", "required", {}),
        ("blackjack_pays", "1.5", "is not odds", {}),
        ("blackjack_pays", "3:0", "is not odds", {}),
        ("blackjack_pays", "1 2:1", "is not odds", {}),
        ("blackjack_pays", "10001:1", "may pass 10000", {}),
        ("min_bet", "", "required", {}),
        ("min_bet", "five", "in digits", {}),
        ("min_bet", "0", "more than zero", {}),
        ("min_bet", "600", "above the maximum, 500", {}),
        ("min_bet", "5.25", "not a multiple", {}),
        ("max_bet", "-1", "more than zero", {}),
        ("max_bet", "2,000,000,000", "above the maximum of", {}),
        ("smallest_chip", "0", "more than zero", {}),
        ("smallest_chip", "half", "in digits", {}),
        ("bet_step", "0", "more than zero", {}),
        ("bet_step", "0.75", "not a multiple", {}),
        ("bet_step", "some", "in digits", {}),
        ("min_bet", "5", "the bet step, 10", {"bet_step": "10"}),
        ("min_bet", "five", "in digits", {"bet_step": "10"}),
        ("currency", "dollars", "at most 4", {}),
        ("turn_seconds", "4", "from 5 to 600", {}),
        ("calls-shuffle", "x" * 41, "at most 40", {}),
        ("penetration", "96", "from 10 to 95", {}),
        ("penetration", "most", "from 10 to 95", {}),
        ("five_under", "", "required", {"five_under-on": True}),
        ("triple_seven", "lots", "is not odds", {"triple_seven-on": True}),
        ("side_bets-pairs-suited", "25", "is not odds", PAIRS),
        ("side_bet_limits-pairs-min", "501", "above the maximum", PAIRS),
        ("side_bet_limits-pairs-max", "7.25", "not a multiple", PAIRS),
        ("pairs-on", True, "at least one line", NO_LINES),
        ("chips-10-value", "25", "Two chips are worth 25", {}),
        ("chips-10-value", "0.75", "not a multiple", {}),
        ("chips-10-value", "-5", "more than zero", {"chips-2-value": ""}),
        ("chips-10-value", "blue", "in digits", NO_CHIPS),
        ("chips-4-color", "red", "not a colour", {}),
    ],
)
def test_a_fault_is_named_at_its_field_and_loses_nothing(editor, field, typed, words, also):
    response = editor.save({**also, field: typed}, decks=2, insurance=False)

    assert list(editor.errors) == [field]
    assert words in editor.errors[field]
    assert main_text(response).count(editor.errors[field]) == 2
    assert f'href="#id_{field}"' in main_of(response)
    assert editor.values | {"csrfmiddlewaretoken": ""} == editor.sent | {"csrfmiddlewaretoken": ""}
    assert RuleVersion.objects.count() == 1


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("field", "sent", "words"),
    [
        ("decks", "9", "from 1 to 8"),
        ("burn", "-1", "from 0 to 5"),
        ("max_split_hands", "0", "from 1 to 4"),
        ("surrender", "always", "not one of"),
        ("rounding", False, "required"),
    ],
)
def test_a_choice_that_the_page_does_not_offer(editor, field, sent, words):
    editor.save({field: sent})
    assert words in editor.errors[field]


@pytest.mark.parametrize(
    ("typed", "words"),
    [(NO_CHIPS, "from 1 to 12 chips"), ({"chips-1-value": ""}, "needs a chip worth 0.50")],
)
def test_faults_of_the_whole_chip_set(editor, typed, words):
    response = editor.save(typed)
    assert list(editor.errors) == ["chips"]
    assert main_text(response).count(words) == 2


def test_faults_are_reported_together(editor, make_rule_set):
    make_rule_set("Taken")
    faults = {
        "name": "Taken",
        "min_bet": "5.25",
        "max_bet": "lots",
        "blackjack_pays": "3",
        "penetration": "5",
        "side_bets-pairs-any": "0:1",
        "side_bets-pairs-suited": "20000:1",
        "side_bet_limits-pairs-max": "0",
        "chips-9-value": "5",
        "chips-10-value": "0.2",
    }
    response = editor.save(faults | PAIRS)
    assert editor.errors.keys() == faults.keys()
    assert "Pairs, Suited pair — At a live table" in main_text(response)


def test_a_side_bets_crossed_limits_hide_no_other_fault(editor):
    faults = {"side_bet_limits-pairs-min": "2", "blackjack_pays": "3"}
    editor.save(faults | PAIRS | {"bet_step": "5", "side_bet_limits-pairs-max": "1"})
    assert editor.errors.keys() == faults.keys()


@pytest.mark.parametrize(
    ("minimum", "maximum"),
    [("side_bet_limits-pairs-min", "side_bet_limits-pairs-max"), ("min_bet", "max_bet")],
)
def test_a_maximum_below_the_smallest_chip_hides_no_other_fault(editor, minimum, maximum):
    faults = {minimum: "5", maximum: "0.25", "blackjack_pays": "3", "chips-10-value": "0.75"}
    side_limits = {"side_bet_limits-pairs-min": "1", "side_bet_limits-pairs-max": "10"}
    editor.save(PAIRS | side_limits | faults)
    assert editor.errors.keys() == faults.keys()
    assert "0.25 is not a multiple" in editor.errors[maximum]


def test_a_larger_smallest_chip_names_each_chip_that_no_longer_fits(editor):
    editor.save(smallest_chip="5")
    assert list(editor.errors) == ["chips-1-value", "chips-2-value", "chips-3-value"]


def test_a_corrected_form_saves(editor, rule_set):
    editor.save(blackjack_pays="6", decks=2)
    editor.save(blackjack_pays="6:5")
    assert rule_set.versions.get(number=2).house.rules.decks == 2


def test_an_empty_request_is_refused(boss, editor):
    assert "Nothing was saved" in main_text(boss.post(editor.url))
