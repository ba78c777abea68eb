from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.trainer.pages import words
from tests.trainer.questions import betting
from trainer.models import Attempt

REPEATED = "the first answer stands"


def test_one_round_trip_stores_the_attempt_and_brings_the_next_question(trainee):
    attempt = trainee.ask({"25": 1})
    before = timezone.now()
    with betting({"5": 3}):
        response = trainee.answer(attempt, "37.50")

    assert (attempt.answer, attempt.key, attempt.is_right) == ("37.5", "37.5", True)
    assert (attempt.skill, attempt.rule_version) == ("blackjack-payout", trainee.rule_set.current)
    assert attempt.asked_at <= before <= attempt.answered_at <= timezone.now()
    assert "Score: 1 of 1 Right: the last bet wins 37.50." in words(response)
    assertContains(response, 'chips="5*3"')
    assertContains(response, f'name="attempt" value="{trainee.open_attempt().pk}"')
    assertNotContains(response, "<html")
    assertNotContains(response, REPEATED)


def test_without_htmx_the_form_leads_to_a_page_with_the_verdict(trainee):
    attempt = trainee.ask({"25": 1})
    page = trainee.client.get(trainee.answer(attempt, "30", htmx=False).url)

    assertContains(page, "<html")
    assertContains(page, "The last bet wins 37.50, not 30.")
    assertNotContains(page, REPEATED)
    assertContains(trainee.client.get(trainee.answer(attempt, "1", htmx=False).url), REPEATED)


@pytest.mark.parametrize("typed", ["1050", "1,050.00", " １，０５０ "])
def test_separators_and_full_width_digits_are_read(trainee_under, typed):
    trainee = trainee_under(max_bet="1000")
    attempt = trainee.ask({"100": 7})
    trainee.answer(attempt, typed)

    assert attempt.is_right


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("typed", "message"),
    [(" ", "Type the winnings"), ("37,5", "Enter an amount"), ("-5", "less than zero")],
)
def test_an_unreadable_answer_is_asked_again_and_is_no_miss(trainee, typed, message, htmx):
    attempt = trainee.ask({"25": 1})
    response = trainee.answer(attempt, typed, htmx=htmx)

    assertContains(response, message)
    assertContains(response, f'name="attempt" value="{attempt.pk}"')
    assert Attempt.objects.get().is_open


@pytest.mark.parametrize("second", ["37.5", ""])
def test_the_first_answer_stands(trainee, second):
    attempt = trainee.ask({"25": 1})
    trainee.answer(attempt, "0")
    answered_at = attempt.answered_at

    assertContains(trainee.answer(attempt, second), REPEATED)
    assert (attempt.answer, attempt.is_right, attempt.answered_at) == ("0", False, answered_at)
    assert Attempt.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_simultaneous_answers_are_graded_once(trainee, trainee_under):
    attempt = trainee.ask({"25": 1})
    tabs = [trainee_under(trainee.rule_set) for _ in range(12)]
    together = Barrier(len(tabs))

    def send(number):
        try:
            copy = Attempt.objects.get(pk=attempt.pk)
            together.wait()
            return words(tabs[number].answer(copy, number))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tabs)) as pool:
        pages = list(pool.map(send, range(len(tabs))))

    [counted] = [number for number, page in enumerate(pages) if REPEATED not in page]
    assert all(f"wins 37.50, not {counted}." in page for page in pages)
    assert Attempt.objects.count() == 2


def test_nobody_answers_or_reads_anothers_question(trainee, trainee_under, bob):
    attempt = trainee.ask({"25": 1})
    other = trainee_under(trainee.rule_set, bob)

    assert other.answer(attempt, "37.5").status_code == 404
    assert attempt.is_open
    trainee.answer(attempt, "1")
    assertContains(trainee.page(after=attempt.pk), "37.50")
    assertNotContains(other.page(after=attempt.pk), "37.50")


@pytest.mark.parametrize("number", ["", "x", "9" * 5000])
def test_an_answer_to_no_question_is_not_found(trainee, number):
    assert trainee.client.post(trainee.url, {"attempt": number, "answer": "5"}).status_code == 404


def test_a_question_keeps_the_rules_that_it_was_asked_under(trainee):
    attempt = trainee.ask({"25": 1})
    newer = save_version(trainee.rule_set, house_with(blackjack_pays="6:5"))

    assert "under the old ones, as shown. Blackjack pays 3:2" in words(trainee.page())
    page = words(trainee.answer(attempt, "30"))
    assert "The last bet wins 37.50, not 30. That is 6:5; this table pays 3:2." in page
    assert "uses the new ones. Blackjack pays 6:5" in page
    assert "Wins at 3:2" in page
    assert trainee.open_attempt().rule_version == newer


def test_the_key_on_the_page_is_not_the_next_questions(trainee):
    attempt = trainee.ask({"25": 1})
    with betting({"25": 1}) as same, betting({"5": 1}) as choose_bet:
        choose_bet.side_effect = [same.return_value, choose_bet.return_value]
        trainee.answer(attempt, "37.5")

    assert trainee.open_attempt().key == "7.5"


def test_the_score_covers_the_last_thirty_answers(trainee):
    trainee.page()
    for is_right in [False] * 3 + [True] * 28:
        attempt = trainee.open_attempt()
        response = trainee.answer(attempt, attempt.key if is_right else "0")

    assertContains(response, "Score: 28 of the last 30")


def test_a_drill_writes_nothing_but_attempts(trainee):
    with CaptureQueriesContext(connection) as queries:
        trainee.answer(trainee.ask({"25": 1}), "37.5")

    writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert {sql.split('"')[1] for sql in writes} == {"trainer_attempt"}
