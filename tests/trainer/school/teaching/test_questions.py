import pytest
from django.utils.html import escape

from trainer.course.material import course_of
from trainer.models import Attempt, HouseQuestion

ENGLISH = {"en-text": "Tips?", "en-right": "Box", "en-wrong-1": "Pocket", "en-why": "Pooled."}
JAPANESE = {"ja-text": "心付けは？", "ja-right": "箱", "ja-wrong-3": "懐", "ja-why": "共有です。"}


@pytest.fixture
def write(teacher, teach):
    return lambda typed, which="new": teacher.post(f"{teach}questions/{which}/", typed)


def test_a_question_joins_its_own_course_only(write, rule_set, make_rule_set):
    write(ENGLISH | JAPANESE)
    assert HouseQuestion.objects.get().versions == {
        "en": {"text": "Tips?", "right": "Box", "wrong": ["Pocket"], "why": "Pooled."},
        "ja": {"text": "心付けは？", "right": "箱", "wrong": ["懐"], "why": "共有です。"},
    }
    assert course_of(rule_set).skill("house-questions")
    assert not course_of(make_rule_set("Other")).skill("house-questions")


def test_an_edit_starts_from_what_was_saved_and_can_drop_a_language(write, teacher, teach):
    write(ENGLISH | JAPANESE)
    number = HouseQuestion.objects.get().pk
    form = teacher.get(f"{teach}questions/{number}/").context["form"]
    assert ENGLISH.items() <= {field.name: field.value() for field in form}.items()
    assert write(JAPANESE | {"another": ""}, number).url == f"{teach}questions/new/"
    assert list(HouseQuestion.objects.get().versions) == ["ja"]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (dict.fromkeys(ENGLISH, ""), "at least one language"),
        ({"en-text": "\u200b"}, "Write the question."),
        ({"en-right": ""}, "Write the right answer."),
        ({"en-wrong-1": "　"}, "at least one wrong answer"),
        ({"en-wrong-2": "ＢＯＸ"}, "same as an answer above"),
        ({"en-wrong-5": "pocket"}, "same as an answer above"),
        ({"en-right": "x" * 151}, "at most 150 characters"),
        ({"ja-right": "箱"}, "Write the question."),
        (JAPANESE | {"ja-wrong-1": "トレイ"}, "same number of wrong answers"),
    ],
)
def test_a_faulty_question_is_refused_and_nothing_typed_is_lost(write, change, error):
    page = write(ENGLISH | change).text
    assert error in page
    assert all(typed in page for typed in (ENGLISH | change).values())
    assert not HouseQuestion.objects.exists()


def test_a_reason_is_optional(write):
    write(ENGLISH | {"en-why": ""})
    assert HouseQuestion.objects.get().versions["en"]["why"] == ""


def test_a_form_sent_twice_makes_one_question(write):
    write(ENGLISH)
    assert "has been written already" in write(ENGLISH).text
    assert HouseQuestion.objects.count() == 1


def test_what_is_typed_stays_text(write, teacher, teach, rule_set):
    typed = {name: f"<i>{name}</i> 100% %(x)s {{{{ 7|add:1 }}}}" for name in ENGLISH}
    write(typed)
    number = HouseQuestion.objects.get().pk
    for path in (
        f"{teach}questions/",
        f"{teach}questions/{number}/",
        f"{teach}questions/{number}/delete/",
        f"{teach}worksheet/?skill=house-questions&workings=on",
        f"/trainer/{rule_set.pk}/house-questions/",
    ):
        page = teacher.get(path, follow=True).text
        assert escape(typed["en-text"]) in page and "<i>en-" not in page, path


@pytest.mark.parametrize("ending", ["", "/delete"])
def test_editing_or_deleting_never_changes_an_attempt(write, sign_in, alice, rule_set, ending):
    write(ENGLISH)
    trainee, drill = sign_in(alice), f"/trainer/{rule_set.pk}/house-questions/"
    trainee.get(drill)
    wrong = "2" if Attempt.objects.get().key == "1" else "1"
    sent = {"attempt": Attempt.objects.get().pk, "answer": wrong}
    assert "Pooled." in trainee.post(drill, sent, follow=True).text
    before = list(Attempt.objects.filter(is_right=False).values())

    swapped = ENGLISH | {"en-right": "Pocket", "en-wrong-1": "Box"}
    assert write(swapped, f"{HouseQuestion.objects.get().pk}{ending}").status_code == 302
    assert HouseQuestion.objects.exists() == (not ending)
    for page in ("", "progress/", "mistakes/", "review/"):
        assert trainee.get(f"/trainer/{rule_set.pk}/{page}").status_code == 200
    [after] = Attempt.objects.filter(is_right=False).values()
    assert after | {"awaits_redo": True} == before[0]
