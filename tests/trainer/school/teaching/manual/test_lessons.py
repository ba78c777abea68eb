"""Writing lessons, and reading them."""

from django.urls import reverse

from tests.pages import page, words
from tests.trainer.school.teaching.manual.lessons import delete_lesson, upload, write_lesson
from trainer.course.material import course_of_class
from trainer.models import Lesson
from trainer.school.teaching.manual.snapshots import restore, snapshot_of


def test_a_lesson_is_read_in_ones_language_or_else_the_other(irene, spring, alice, sign_in):
    both = write_lesson(irene, **{"ja-title": "チップ", "ja-text": "全員で**分けます**。"})
    english = write_lesson(irene, "Dress", "Black shoes.")
    alice.language = "ja"
    alice.save()
    client, rules = sign_in(alice), spring.rule_set_id
    assert "チップ Dress" in page(client, "trainer:course", rules)
    assert "全員で分けます。" in page(client, "trainer:lesson", rules, both.skill_name)
    other = client.get(reverse("trainer:lesson", args=[rules, english.skill_name]))
    assert 'lang="en"><p>Black shoes.' in other.text


def test_two_classes_on_one_rule_set_see_only_their_own(irene, tanaka, house, spring, bob, sign_in):
    lesson, client = write_lesson(irene, questions=1), sign_in(bob)
    write_lesson(house, "Fire drill")
    course = page(client, "trainer:course", spring.rule_set_id)
    assert "Fire drill" in course
    assert "Tips" not in course + words(tanaka.open("lessons").page)
    for name in ("lesson", "drill", "sprint"):
        address = reverse(f"trainer:{name}", args=[spring.rule_set_id, lesson.skill_name])
        assert client.get(address).status_code == 404
    assert tanaka.client.get(tanaka.shelf.url("edit_lesson", lesson.pk)).status_code == 404
    typed = {"en-text": "Q?", "en-right": "A", "en-wrong-1": "B", "en-why": "C"}
    assert tanaka.open("new_question").save(typed | {"lesson": lesson.pk}).status_code == 200
    assert lesson.questions.count() == 1


def test_a_refused_save_loses_nothing_and_one_sent_twice_saves_once(irene):
    write_lesson(irene)
    write_lesson(irene)
    screen, text = irene.open("new_lesson"), "\u3000本文![](https://example.com/a.png)"
    told = words(screen.save({"en-title": "ＴＩＰＳ", "en-text": "x" * 20_001, "ja-text": text}))
    for fault in ("Another lesson has", "at most 20000", "cannot be shown", "Give the lesson a"):
        assert fault in told
    assert (screen.boxes["ja-text"], len(screen.boxes["en-text"])) == (text, 20_001)
    assert Lesson.objects.count() == 1


def test_two_writers_each_see_the_others_whole_text(irene):
    lesson, long = write_lesson(irene), "Count it twice. " * 60 + "The end."
    first, second = irene.open("edit_lesson", lesson.pk), irene.open("edit_lesson", lesson.pk)
    first.save({"en-text": long, "ja-title": "チップ", "ja-text": "\u3000字下げ"})
    assert long in second.save({"en-text": "Mine."}).text
    assert second.save().status_code == 302
    assert Lesson.objects.get().texts == {"en": "Mine.", "ja": "\u3000字下げ"}


def test_a_lesson_deleted_under_its_writer_is_saved_anew_with_its_picture(irene):
    lesson = write_lesson(irene, text=f"![]({upload(irene)['source']})")
    screen = irene.open("edit_lesson", lesson.pk)
    delete_lesson(irene, lesson)
    assert "deleted while you were editing" in words(screen.save())
    assert screen.save().status_code == 302
    assert irene.shelf.lessons.get().pictures.count() == 1


def test_lessons_come_in_their_order_before_the_other_questions(irene, house, spring):
    irene.write("Loose?")
    first, second = (write_lesson(irene, title, questions=1) for title in ("Tips", "Dress"))
    write_lesson(house, "Fire drill", questions=1)
    for _tap in range(2):
        irene.client.post(irene.shelf.url("move_lesson", second.pk), {"before": first.pk})
    titles = [str(skill.title) for skill in course_of_class(spring).skills[-4:]]
    assert titles == ["Fire drill", "Dress", "Tips", "The house’s own questions"]


def test_a_snapshot_outlives_its_lessons_and_adds_nothing_twice(irene, tanaka, house, autumn):
    inherited = write_lesson(house, "Fire drill")
    lesson = write_lesson(irene, text=f"![]({upload(irene)['source']})", questions=2)
    snapshot = snapshot_of(irene.shelf)
    delete_lesson(irene, lesson)

    first, again = (restore(snapshot.lessons, tanaka.shelf, autumn.instructor_id) for _ in "12")
    copy = tanaka.shelf.lessons.get()
    assert (first.lessons, first.questions, again.lessons, again.questions) == (1, 2, 0, 0)
    names = [lesson.skill_name, inherited.skill_name, "calls", "lesson-999"]
    expected = [copy.skill_name, inherited.skill_name, "calls", None]
    assert list(map(first.renamed, names)) == list(map(again.renamed, names)) == expected
    assert [each.pk for each in copy.pictures.all()] == snapshot.picture_ids
    assert len(course_of_class(autumn).skill(copy.skill_name).kinds) == 2
