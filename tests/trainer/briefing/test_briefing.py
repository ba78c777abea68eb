"""What a dealer reads and is asked, for the changes that houses most often make."""

from decimal import Decimal

from django.template.loader import render_to_string
from django.utils import translation

from tables.blackjack.cards import parse_cards, total_of
from tests.fixtures import house_with
from trainer.dealing.notation import read_piles
from trainer.drills.briefing.changes import changes_between
from trainer.drills.briefing.questions import questions_on
from trainer.drills.briefing.skill import BriefingSkill
from trainer.drills.exhibits.basic import in_words

USUAL, SIX_TO_FIVE = house_with(), house_with(blackjack_pays="6:5")


def test_identical_houses_give_nothing():
    assert changes_between(USUAL, house_with()) == []
    assert questions_on(USUAL, house_with(), 1) == []


def test_a_clock_and_a_note_are_listed_last_with_no_question():
    after = house_with(bet_seconds=9, currency="¥")
    changes = changes_between(USUAL, after, notes=("", "From Monday"))
    assert [(change.lines, change.is_asked) for change in changes] == [
        (["Currency sign: changed from “None” to “¥”"], True),
        (["Seconds to bet: changed from “20” to “9”"], False),
        (["A note was added"], False),
    ]
    assert [each.given["about"] for each in questions_on(USUAL, after, 1)] == [["currency"]]


def test_the_same_blackjack_pays_less_at_six_to_five():
    (change,) = changes_between(USUAL, SIX_TO_FIVE)
    before, after = change.example.before, change.example.after
    assert before.exhibits[0] == after.exhibits[0]
    assert before.sentence == "Blackjack is paid at 3:2. The player wins 37.50."
    assert after.sentence == "Blackjack is paid at 6:5. The player wins 30."


def test_ten_questions_on_six_to_five_hide_the_odds_and_name_the_old_habit():
    skill, questions = BriefingSkill(USUAL), questions_on(USUAL, SIX_TO_FIVE, 1)
    payouts = [each for each in questions if "chips" in each.given["asked"]]
    assert (len(questions), len({each.key for each in payouts})) == (10, 9)
    for question in payouts:
        bet = (
            Decimal(sum(pile.amount for pile in read_piles(question.given["asked"]["chips"]))) / 100
        )
        posed = skill.pose(SIX_TO_FIVE, question.kind, question.given)
        assert Decimal(question.key) == bet * 6 / 5
        assert not any("6:5" in in_words(each, SIX_TO_FIVE) for each in posed.exhibits)
        habit = posed.form.read({"answer": [str(bet * 3 / 2)]}).value
        assert skill.diagnose(SIX_TO_FIVE, question, habit).text == (
            "That is the old rule. Blackjack pays: changed from “3:2” to “6:5”"
        )


def test_always_hitting_does_not_pass_a_briefing_on_soft_17():
    questions = questions_on(USUAL, house_with(dealer_hits_soft_17=True), 1)
    hands = [each for each in questions if "cards" in each.given["asked"]]
    for question in hands:
        total = total_of(parse_cards(question.given["asked"]["cards"]))
        assert (question.key == "hit") == (total.is_soft and total.best == 17)
    assert (len(questions), [each.key for each in hands].count("stand")) == (10, 3)


def test_a_hand_that_was_doubled_is_not_taken_for_one_that_hit():
    before, after = house_with(double_cards=3), USUAL
    for question in questions_on(before, after, 0):
        assert question.given["was"] != ["none"]


def test_a_seed_gives_the_same_questions_in_either_language_and_another_seed_others():
    after = house_with(blackjack_pays="6:5", decks=8, calls={"no_more_bets": "Bets closed"})
    with translation.override("ja"):
        in_japanese = questions_on(USUAL, after, "a seed")
    assert in_japanese == questions_on(USUAL, after, "a seed") != questions_on(USUAL, after, 2)


def test_a_checklist_that_goes_back_to_the_standard_is_spelt_out():
    steps = [{"step": name} for name in ("tell_players", "call_floor", "count_tray", "sign_slip")]
    (change,) = changes_between(house_with(procedure={"checklists": {"closing": steps}}), USUAL)
    assert change.lines[1] == "Closing the table: “Lock the chip tray” was added as step 5"


def test_a_houses_own_words_stay_text():
    bet = {"title": "<i>Lucky</i>", "cards": "two", "lines": [{"pays": "9:1", "total": 20}]}
    (change,) = changes_between(USUAL, house_with(side_bets={"lucky": bet}))
    html = render_to_string("trainer/briefing/change.html", {"change": change})
    assert "&lt;i&gt;Lucky" in html and "<i>" not in html
