from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tests.pages import words
from trainer.course.practice.speech import read_answer
from trainer.course.progress.earlier import standings_at
from trainer.course.recording import record_mistakes
from trainer.course.trainee import Trainee
from trainer.drills.answers import OneOf, Option
from trainer.drills.course import all_skills
from trainer.drills.marks import Mark, read_marks
from trainer.models import Attempt, DayTally, KindStanding, MistakeTally, SkillStanding

OFFER = "I was misheard"


def mishear(learner, attempt=None):
    attempt = attempt or learner.open_attempt()
    return attempt, learner.say(attempt, total="29", amounts="99999")


def claim(learner, attempt, **options):
    return learner.send(attempt, {"misheard": "1"}, **options)


@pytest.mark.parametrize(
    ("bet", "readings", "answer", "is_right"),
    [
        ({"5": 1}, "7.50 750", "7.5", True),
        ({"100": 5}, "7.50 750", "750", True),
        ({"100": 4}, "7.50 750", "750", False),
    ],
)
def test_an_amount_is_right_if_either_reading_is(learner, bet, readings, answer, is_right):
    attempt = learner.ask(bet)
    page = learner.say(attempt, amounts=readings)

    assert (attempt.answer, attempt.is_right, attempt.is_spoken) == (answer, is_right, True)
    assert ("Heard: 750" in words(page), OFFER in page.text) == (not is_right, not is_right)


@pytest.mark.parametrize(
    ("skill", "query", "said", "told"),
    [
        ("blackjack-payout", "", {"total": "7/17"}, "Say it again, as an amount"),
        ("blackjack-payout", "", {"amounts": "x -5"}, "Say it again, as an amount"),
        ("blackjack-payout", "?level=3", {"amounts": "30"}, "cannot be answered aloud"),
        ("hand-total", "", {"amounts": "70"}, "Say it again, as one number"),
        ("hand-total", "", {"total": "7/17"}, "Say it again, as one number"),
        ("hand-total", "?level=3", {"total": "blackjack"}, "Say it again, as a total"),
        ("calls", "", {"call": "color_up"}, "Say it again, as one of these calls"),
        ("calls", "", {"total": "17"}, "Say it again, as one of these calls"),
        ("calls", "?level=3", {"call": "shuffle"}, "cannot be answered aloud"),
    ],
)
def test_words_of_another_sort_are_no_miss(learner, skill, query, said, told):
    page = learner.go_to("drill", skill, query=query)
    attempt = learner.open_attempt()

    assertContains(learner.say(attempt, **said), told)
    assert attempt.is_open and not SkillStanding.objects.exists()
    assert ("data-says" in page.text) is ("again" in told)


def test_totals_and_calls_are_graded_like_taps(learner):
    learner.go_to("drill", "hand-total", query="?kind=soft_call")
    assertContains(learner.say(asked := learner.open_attempt(), total=asked.key), "verdict right")
    learner.go_to("drill", "calls")
    assertContains(learner.say(asked := learner.open_attempt(), call=asked.key), "verdict right")
    asked = learner.open_attempt()
    other = next(call for call in asked.given["options"] if call != asked.key)
    assertContains(learner.say(asked, call=other), "is for another moment")


def test_two_calls_in_the_same_words_are_one_call():
    form = OneOf([Option("dealer_busts", "Too many!"), Option("shuffle", "Shuffle")])
    sent = {"heard": ["too many"], "call": ["void"]}

    assert read_answer(all_skills()["calls"], form, sent, "shuffle").value == "dealer_busts"


@pytest.mark.parametrize(
    ("waited", "hearing", "speed"),
    [(6000, 3500, 2500), (6000, 9000, 400), (40_000, 39_000, 25_000)],
)
def test_being_heard_costs_no_pace_within_limits(learner, waited, hearing, speed):
    attempt = learner.ask({"5": 2})
    learner.client.defaults["cutcard.arrived_at"] = attempt.asked_at + timedelta(
        milliseconds=waited
    )
    learner.say(attempt, amounts="15", hearing=hearing, on_screen=waited)
    standing, trainee = SkillStanding.objects.get(), Trainee(learner.user.pk, learner.rule_set)

    assert (standing.milliseconds, read_marks(standing.recent)[0].milliseconds) == (waited, speed)
    SkillStanding.objects.all().delete()
    replayed = standings_at(attempt.answered_at, trainee, lambda version: trainee)
    assert replayed[attempt.skill].recent == standing.recent


def test_a_question_that_takes_no_speech_allows_no_time_for_it(learner):
    learner.go_to("drill", "dealer-draws")
    attempt = learner.open_attempt()
    learner.client.defaults["cutcard.arrived_at"] = attempt.asked_at + timedelta(seconds=2)
    learner.send(attempt, {"answer": attempt.key, "hearing": 1000})

    assert (attempt.is_right, attempt.milliseconds_hearing) == (True, 0)


def stored():
    """All but practice time, which was spent whatever was heard."""
    rows = [
        {name: value for name, value in row.items() if name not in ("milliseconds", "practised_at")}
        for model in (SkillStanding, KindStanding, DayTally, MistakeTally)
        for row in model.objects.order_by("pk").values()
    ]
    return rows, list(Attempt.objects.filter(awaits_redo=True))


@pytest.mark.parametrize("earlier", [9, 30])
def test_a_misheard_answer_is_undone_everywhere_and_once(learner, earlier):
    """As the tenth it had earned a level, and after 30 it had pushed the oldest mark out."""
    learner.go_to("drill", "hand-total", query="?level=1")
    learner.answer()
    marks = [Mark(True, 1000 + n, 1, version=learner.rule_set.newest_id) for n in range(earlier)]
    standing = SkillStanding.objects.get()
    standing.recent = [mark.write() for mark in marks]
    standing.save()
    before = stored()
    attempt, _page = mishear(learner)
    assert SkillStanding.objects.get().levels

    for _tap in range(2):
        page = claim(learner, attempt)
        assert stored() == before
        assert "Marked as misheard. It counts as neither" in words(page)
        assertNotContains(page, 'id="missed"')
    assert (attempt.is_right, attempt.answer, attempt.misheard_at is None) == (None, "29", False)
    assertContains(mishear(learner, attempt)[1], "Marked as misheard")
    assert stored() == before


def test_a_misheard_redo_leaves_the_first_miss_waiting(learner):
    missed = learner.ask({"25": 1})
    learner.type(missed, "99999")
    learner.go_to("mistakes")
    before = stored()
    attempt, _page = mishear(learner)

    assertContains(claim(learner, attempt), "1 to go")
    assert stored() == before
    assert learner.open_attempt().redoes == missed == MistakeTally.objects.get().example


def test_a_kind_that_the_seat_brought_back_meanwhile_stays_due(learner):
    attempt, _page = mishear(learner, learner.ask())
    trainee = Trainee(learner.user.pk, learner.rule_set)
    record_mistakes(trainee, [(attempt.skill, attempt.kind)], timezone.now())
    claim(learner, attempt)
    kind = KindStanding.objects.get()

    assert (kind.answered, kind.recent, kind.due) == (0, [], timezone.localdate())


def test_only_the_latest_spoken_miss_can_be_misheard(learner, learner_under, bob):
    spoken, _page = mishear(learner, learner.ask())
    assert claim(learner_under(learner.rule_set, bob), spoken).status_code == 404
    typed = learner.open_attempt()
    assertNotContains(learner.type(typed, "99999"), OFFER)
    before = stored()

    assertContains(claim(learner, spoken), "can no longer be marked")
    assertContains(learner.client.get(claim(learner, typed, htmx=False).url), "no longer be marked")
    claim(learner, waiting := learner.open_attempt())
    assert stored() == before and waiting.is_open


def test_a_sprint_takes_speech_but_no_claim(learner):
    start = learner.address("sprint", "hand-total")
    assertContains(learner.client.get(start), 'id="microphone"')
    learner.url = learner.client.post(start).url
    learner.page()
    attempt, page = mishear(learner)
    claim(learner, attempt)

    assert "Heard: 29" in words(page) and OFFER not in page.text
    assert attempt.is_right is False
