import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tables.blackjack.formats import written
from tables.houserules.versions import save_version
from tests.fixtures import house_with
from trainer.course.trainee import Trainee
from trainer.models import Exercise, Shift
from trainer.seat.dealing import Mode
from trainer.seat.grading import ahead
from trainer.seat.options import Crowd, Emphasis, Options
from trainer.shifts import service, starting
from trainer.shifts.inputs import Device, Input
from trainer.shifts.replaying import as_it_stands

CHOICES = {"mode": "audition", "players": 3, "rounds": 10, "crowd": "wild", "incident_percent": 25}
TIMID = Options(crowd=Crowd.TIMID)
SPLIT = {
    "cards": "8S 6D 8H TC 3C TD 9S 7H",
    "spots": [{"bet": 25.0, "actions": ["split", "double", "stand"]}],
}
INSURED = {
    "cards": "TS AS AH 9D KD 7C",
    "spots": [{"bet": "20", "insurance": "5", "actions": ["stand"]}, {"bet": "15"}],
}
LINES = "\n".join(map(json.dumps, (SPLIT, INSURED)))


@pytest.fixture
def url(rule_set):
    def url(name, *args):
        space = "trainer" if name in ("course", "seat", "deal_exercise") else "trainer:teaching"
        return reverse(f"{space}:{name}", args=[rule_set.pk, *args])

    return url


@pytest.fixture
def set_exercise(admin, sign_in, url):
    client = sign_in(admin)
    return lambda rounds="", **more: client.post(
        url("new_exercise"), {"title": "<Two>", "rounds": rounds, **more}
    )


def deal(shift, most=None):
    """The round in hand, or its first moves, without a mistake."""
    standing = service.standing_of(shift)
    moves = [duty.move for duty, _table in ahead(standing.dealing.position)][:most]
    numbered = enumerate(moves, shift.sequence + 1)
    inputs = [
        Input(sequence=number, move=move, milliseconds=100, device=next(iter(Device)))
        for number, move in numbered
    ]
    service.apply(shift, inputs)


def test_a_first_timer_is_guided_and_later_gets_their_last_choices(alice, sign_in, url):
    client = sign_in(alice)
    assert url("seat") in client.get(url("course")).text
    first = client.get(url("seat")).context["form"].initial
    assert (first["mode"], first["players"], first["incident_percent"]) == ("guided", 2, 0)
    response = client.post(url("seat"), CHOICES | {"emphases": ["splits"]})
    assert response.url == reverse("trainer:shift", args=[Shift.objects.get().pk])
    again = client.get(url("seat")).context["form"].initial
    usual = {"automatic": (), "share": "whole", "routines": False}
    assert again == CHOICES | {"emphases": ("splits",)} | usual


@pytest.mark.parametrize("wrong", [{"players": 8}, {"mode": ""}, {"emphases": ["premiums"]}])
def test_a_choice_that_is_not_offered_starts_nothing(alice, sign_in, url, wrong):
    assert "not available" in sign_in(alice).post(url("seat"), CHOICES | wrong).text
    assert not Shift.objects.exists()


def test_the_method_is_told_before_a_shift_and_in_its_help(alice, sign_in, url):
    client, way = sign_in(alice), "This house pays colour for colour or in the fewest chips"
    assert way in client.get(url("seat")).text
    assert way in client.post(url("seat"), CHOICES, follow=True).text


def test_a_double_tap_makes_one_shift(alice, sign_in, url):
    client = sign_in(alice)
    assert client.post(url("seat"), CHOICES).url == client.post(url("seat"), CHOICES).url
    deal(Shift.objects.get(), most=1)
    client.post(url("seat"), CHOICES)
    assert Shift.objects.count() == 2


def test_of_two_taps_at_once_the_later_gives_way(alice, rule_set, monkeypatch):
    start, made = service.start, []

    def overtaken(*args):
        made.append(start(*args))
        return start(*args)

    monkeypatch.setattr(service, "start", overtaken)
    shift = starting.start_once(Trainee(alice.pk, rule_set), Mode.GUIDED, TIMID)
    assert [shift] == made == list(Shift.objects.all())


def test_own_shifts_are_resumed_and_then_debriefed(alice, bob, sign_in, rule_set, url):
    shift = service.start(alice.pk, rule_set.current, Mode.PRACTICE, TIMID)
    deal(shift)
    assert "round 2 of 5" in sign_in(alice).get(url("seat")).text
    service.end(shift)
    page = sign_in(alice).get(url("seat")).text
    debrief = reverse("trainer:debrief", args=[shift.pk])
    assert debrief in page and "100%" in page and "Unfinished" not in page
    assert debrief not in sign_in(bob).get(url("seat")).text


def test_recent_mistakes_weight_the_shoe_where_the_rules_allow(alice, rule_set):
    earlier = service.start(alice.pk, rule_set.current, Mode.PRACTICE, TIMID)
    earlier.summary = {"mistakes_by_skill": {"insurance": 3, "premium-hands": 2, "calls": 9}}
    earlier.save()
    options = Options(crowd=Crowd.TIMID, emphases=(Emphasis.WEAK_SPOTS,))
    shift = service.start(alice.pk, rule_set.current, Mode.PRACTICE, options)
    assert shift.carried["weak"] == {"insurance": 3}


@pytest.mark.parametrize("mode", Mode)
def test_an_exercise_settles_as_replay_does_even_once_deleted(
    alice, admin, sign_in, url, set_exercise, mode
):
    set_exercise(LINES)
    set_exercise(LINES)
    exercise, client = Exercise.objects.get(), sign_in(alice)
    assert "&lt;Two&gt;" in client.get(url("seat")).text
    client.post(url("deal_exercise", exercise.pk), {"mode": mode})
    sign_in(admin).post(url("delete_exercise", exercise.pk))
    shift = Shift.objects.get(mode=mode, exercise=None)
    deal(shift)
    deal(shift)
    assert shift.ended_at
    for stored, line in zip(shift.rounds.order_by("number"), LINES.split("\n"), strict=True):
        replayed = written.settle(written.parse_line(line))
        round = as_it_stands(shift, stored).position.round
        assert written.result_of(round) == written.result_of(replayed)
    assert client.get(url("seat")).context["form"].initial["rounds"] == 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_with_an_error_is_kept_in_the_text_box(set_exercise, encoding):
    text = (LINES + "\n\n" + json.dumps(SPLIT | {"cards": "8S 1D"})).replace("\n", "\r\n")
    response = set_exercise(file=SimpleUploadedFile("r.jsonl", text.encode(encoding)))
    assert response.context["form"].errors["rounds"][0].startswith("line 4, card 2:")
    assert "TS AS AH 9D KD 7C" in response.text and not Exercise.objects.exists()


def test_an_upload_that_was_misread_is_read_again_without_being_chosen_again(set_exercise):
    # The second byte of 表 is a backslash.
    content = json.dumps(INSURED | {"name": "配当表"}, ensure_ascii=False).encode("cp932")
    page = set_exercise(json.dumps(SPLIT), file=SimpleUploadedFile("r.jsonl", content))
    assert "not valid JSON" in page.text and "The file was read as Windows-125" in page.text

    def again(**changes):
        form = page.context["form"]
        return set_exercise(
            **{name: form[name].value() for name in ("rounds", "upload", "encoding")} | changes
        )

    page = again(encoding="utf-8")
    assert "line 1: This line is not UTF-8 text" in page.text
    assert again(encoding="cp932").status_code == 302
    assert [each["cards"] for each in Exercise.objects.get().rounds] == [
        SPLIT["cards"],
        INSURED["cards"],
    ]


def test_an_edit_offers_the_encodings_too(set_exercise, sign_in, admin, url):
    set_exercise(json.dumps(SPLIT))
    client, edit = sign_in(admin), url("edit_exercise", Exercise.objects.get().pk)

    def send(page, **changes):
        shown = {box.name: box.value() or "" for box in page.context["form"]}
        return client.post(edit, shown | changes)

    content = json.dumps(INSURED | {"name": "配当表"}, ensure_ascii=False).encode("cp932")
    send(send(client.get(edit), file=SimpleUploadedFile("r.jsonl", content)), encoding="cp932")
    assert len(Exercise.objects.get().rounds) == 2


def test_what_was_mended_in_the_box_is_not_replaced_by_the_file(set_exercise):
    page = set_exercise(file=SimpleUploadedFile("r.jsonl", '{"name": "Café"}'.encode("cp1252")))
    held = {name: page.context["form"][name].value() for name in ("upload", "encoding")}
    assert set_exercise(json.dumps(SPLIT), **held).status_code == 302
    assert Exercise.objects.get().rounds[0]["cards"] == SPLIT["cards"]


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        (" \n", "at least one round"),
        ("[1]", "line 1"),
        (LINES.replace("25.0", "1"), "line 1, spot 1"),
        ((LINES + "\n") * 26, "at most 50"),
        (json.dumps(INSURED | {"rules": {"blackjack_pays": "6:5"}}), "differ in blackjack_pays"),
    ],
    ids=["empty", "no round", "under the limit", "too many", "other rules"],
)
def test_what_cannot_be_dealt_here_is_refused(set_exercise, rounds, said):
    assert said in set_exercise(rounds).text and not Exercise.objects.exists()


def test_the_example_a_laid_out_round_and_harmless_rules_are_accepted(set_exercise):
    set_exercise(set_exercise().context["example"])
    set_exercise(json.dumps(SPLIT | {"rules": {"blackjack_pays": "6:5"}}, indent=2))
    assert Exercise.objects.count() == 2


def test_an_exercise_that_new_rules_forbid_is_hidden_until_mended(
    alice, admin, sign_in, rule_set, url, set_exercise
):
    set_exercise(LINES)
    pk, trainee, teacher = Exercise.objects.get().pk, sign_in(alice), sign_in(admin)
    save_version(rule_set, house_with(max_split_hands=1))
    assert not trainee.get(url("seat")).context["exercises"]
    assert trainee.post(url("deal_exercise", pk), {"mode": "guided"}).url == url("seat")
    assert "Split is not allowed" in teacher.get(url("exercises")).text
    shown = teacher.get(url("edit_exercise", pk)).context["form"].initial
    teacher.post(url("edit_exercise", pk), shown | {"rounds": shown["rounds"].split("\n")[1]})
    assert trainee.get(url("seat")).context["exercises"]


def test_only_instructors_set_exercises(alice, sign_in, url, set_exercise):
    set_exercise(LINES)
    client, pk = sign_in(alice), Exercise.objects.get().pk
    assert client.get(url("exercises")).status_code == 403
    for page in (url("new_exercise"), url("edit_exercise", pk), url("delete_exercise", pk)):
        assert client.post(page).status_code == 403
