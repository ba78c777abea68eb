from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import words
from tests.trainer.pages import betting
from trainer.drills.answers import HandTotal, InOrder, Option, SomeOf, UnreadableError
from trainer.models import Attempt, DayTally, SkillStanding

REPEATED = "the first answer stands"


def test_one_round_trip_stores_the_attempt_and_brings_the_next_question(learner):
    attempt = learner.ask({"25": 1})
    before = timezone.now()
    with betting({"5": 3}):
        response = learner.type(attempt, "37.50")

    assert (attempt.answer, attempt.key, attempt.is_right) == ("37.5", "37.5", True)
    assert attempt.asked_at <= before <= attempt.answered_at <= timezone.now()
    assert "1 of 1 right Right: 37.50" in words(response)
    assertContains(response, 'chips="5*3"')
    assertContains(response, f'name="attempt" value="{learner.open_attempt().pk}"')
    assertNotContains(response, "<html")
    assertNotContains(response, REPEATED)


def test_without_htmx_the_form_leads_to_a_page_with_the_verdict(learner):
    attempt = learner.ask({"25": 1})
    page = learner.client.get(learner.type(attempt, "30", htmx=False).url)

    assertContains(page, "<html")
    assert "The answer: 37.50 Yours: 30 That is 6:5; this table pays 3:2." in words(page)
    assertNotContains(page, REPEATED)
    assertContains(learner.client.get(learner.type(attempt, "1", htmx=False).url), REPEATED)


@pytest.mark.parametrize("typed", ["1050", "1,050.00", " １，０５０ ", "$1,050"])
def test_signs_separators_and_full_width_digits_are_read(learner_under, typed):
    learner = learner_under(max_bet="1000")
    attempt = learner.ask({"100": 7})
    learner.type(attempt, typed)

    assert attempt.is_right


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"answer": " "}, "Type the amount"),
        ({"answer": "37,5"}, "Enter an amount"),
        ({"answer": "-5"}, "Enter an amount"),
        ({"chip-25": "1.5"}, "whole number of chips"),
        ({"chip-25": "-1"}, "whole number of chips"),
        ({"chip-37.5": "1"}, "build it from the tray"),
    ],
)
def test_an_unreadable_answer_is_asked_again_and_is_no_miss(learner, sent, message, htmx):
    attempt = learner.ask({"25": 1})

    assertContains(learner.send(attempt, sent, htmx=htmx), message)
    assert Attempt.objects.get().is_open
    assert not SkillStanding.objects.exists()


@pytest.mark.parametrize("typed", ["7/17", "7 or 17", "17 7", "７／１７", "7または17", "7 OR 17"])
def test_a_soft_total_is_read_as_people_type_it(typed):
    assert HandTotal("", may_be_soft=True).read({"answer": [typed]}).value == "7/17"


@pytest.mark.parametrize(
    ("form", "values"),
    [
        (HandTotal(""), ["7/17"]),
        (HandTotal(""), ["²"]),
        (SomeOf([Option("a", "A")]), []),
        (SomeOf([Option("a", "A")]), ["a", "b"]),
        (InOrder([Option("a", "A")], 2), ["a", ""]),
        (InOrder([Option("a", "A")], 2), ["a"]),
    ],
)
def test_an_answer_that_the_form_could_not_give_is_unreadable(form, values):
    with pytest.raises(UnreadableError):
        form.read({"answer": values})


def test_the_later_levels_are_paid_in_chips_only(learner):
    learner.url += "?level=3"
    attempt = learner.ask({"25": 1})

    assertNotContains(learner.page(), "id_answer")
    assertContains(learner.type(attempt, "37.5"), "Take the chips from the tray")


@pytest.mark.parametrize("second", ["37.5", ""])
def test_the_first_answer_stands(learner, second):
    attempt = learner.ask({"25": 1})
    learner.type(attempt, "0")
    answered_at = attempt.answered_at

    assertContains(learner.type(attempt, second), REPEATED)
    assert (attempt.answer, attempt.is_right, attempt.answered_at) == ("0", False, answered_at)
    assert (Attempt.objects.count(), SkillStanding.objects.get().answered) == (2, 1)


@pytest.mark.parametrize("typed", ["37.5", "1"])
def test_an_answer_that_is_sent_again_gets_its_verdict_and_no_reproach(learner, typed):
    attempt = learner.ask({"25": 1})
    first, again = (words(learner.type(attempt, typed)) for _ in range(2))

    assert again == first
    assert (Attempt.objects.count(), SkillStanding.objects.get().answered) == (2, 1)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_answers_are_graded_once(learner, learner_under):
    attempt = learner.ask({"25": 1})
    tabs = [learner_under(learner.rule_set) for _ in range(12)]
    together = Barrier(len(tabs))

    def send(number):
        try:
            copy = Attempt.objects.get(pk=attempt.pk)
            together.wait()
            return words(tabs[number].type(copy, number))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tabs)) as pool:
        pages = list(pool.map(send, range(len(tabs))))

    [counted] = [number for number, page in enumerate(pages) if REPEATED not in page]
    assert all(f"The answer: 37.50 Yours: {counted} " in page for page in pages)
    assert (Attempt.objects.count(), DayTally.objects.get().answered) == (2, 1)


def test_nobody_answers_or_reads_anothers_question(learner, learner_under, bob):
    attempt = learner.ask({"25": 1})
    other = learner_under(learner.rule_set, bob)

    assert other.type(attempt, "37.5").status_code == 404
    assert attempt.is_open
    learner.type(attempt, "1")
    assertContains(learner.client.get(learner.url, {"after": attempt.pk}), "37.50")
    assertNotContains(other.client.get(learner.url, {"after": attempt.pk}), "37.50")


@pytest.mark.parametrize("number", ["", "x", "9" * 5000])
def test_an_answer_to_no_question_is_not_found(learner, number):
    assert learner.client.post(learner.url, {"attempt": number, "answer": "5"}).status_code == 404


def test_a_question_whose_key_the_rules_have_changed_is_withdrawn(learner):
    attempt = learner.ask({"25": 1})
    newer = save_version(learner.rule_set, house_with(blackjack_pays="6:5"))

    assert "withdrawn, so your answer" in words(learner.type(attempt, "37.5"))
    assert attempt.is_open and not SkillStanding.objects.exists()
    assert learner.open_attempt().rule_version == newer


def test_a_question_with_the_same_key_keeps_the_rules_that_it_was_asked_under(learner):
    attempt = learner.ask({"25": 1})
    newer = save_version(learner.rule_set, house_with(decks=8))

    assert "under the old ones, as shown." in words(learner.page())
    page = words(learner.type(attempt, "30"))
    assert "That is 6:5; this table pays 3:2." in page
    assert "This question uses the new ones." in page
    assert learner.open_attempt().rule_version == newer


def test_the_key_on_the_page_is_not_the_next_questions(learner):
    attempt = learner.ask({"25": 1})
    with betting({"5": 5}) as same, betting({"5": 1}) as choose_bet:
        choose_bet.side_effect = [same.return_value, choose_bet.return_value]
        learner.type(attempt, "37.5")

    assert learner.open_attempt().key == "7.5"


def test_a_drill_never_touches_the_wallet(learner):
    with CaptureQueriesContext(connection) as queries:
        learner.type(learner.ask({"25": 1}), "37.5")

    writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert {sql.split('"')[1].partition("_")[0] for sql in writes} == {"trainer"}


def test_a_right_answer_asks_the_database_nothing_twice(learner, django_assert_max_num_queries):
    learner.url += "?kind=odd_pile"
    learner.type(learner.ask({"25": 1}), "37.5")
    attempt = learner.open_attempt()
    sent = {"attempt": attempt.pk, "answer": attempt.key}

    # With the beginnings and ends of two transactions, and PostgreSQL's lock.
    with django_assert_max_num_queries(22):
        learner.client.post(learner.url, sent, headers={"HX-Request": "true"})
