from django.core.files.uploadedfile import SimpleUploadedFile

from trainer.models import HouseQuestion, Lesson
from trainer.school.journal_words import particulars_of
from trainer.school.models import JournalEntry

QUIZ = (
    "Question,A,B,Answer,Why,Exam only\nTips?,Pocket,Box,B,Pooled.,\n<b>Cash?,No,Yes,1,Cameras.,○\n"
)
IMPORTS = JournalEntry.objects.filter(action=JournalEntry.Action.QUESTIONS_IMPORTED)


def send(author, **fields):
    return author.client.post(author.shelf.url("import_questions"), fields)


def preview(author, text=QUIZ, **fields):
    return send(author, file=SimpleUploadedFile("quiz.csv", text.encode()), **fields)


def confirm(author, shown):
    return send(author, questions=shown.context["sealed"])


def keys():
    return [(str(row), row.versions["en"]["right"]) for row in HouseQuestion.objects.all()]


def new_lesson(author):
    typed = {"en-title": "Tips", "en-text": "Box them."}
    assert author.client.post(author.shelf.url("new_lesson"), typed).status_code == 302
    return Lesson.objects.get()


def test_questions_are_previewed_then_added_to_a_lesson_once(irene):
    lesson = new_lesson(irene)
    shown = preview(irene, lesson=lesson.pk)
    assert "Right answer</span> Box</li>" in shown.text
    assert "&lt;b&gt;Cash?" in shown.text
    assert keys() == []
    for _tap in range(2):
        assert confirm(irene, shown).url == irene.shelf.url("lesson", lesson.pk)
    assert keys() == [("Tips?", "Box"), ("<b>Cash?", "No")]
    assert [row.is_for_exams for row in irene.shelf.questions.filter(lesson=lesson)] == [
        False,
        True,
    ]
    assert Lesson.objects.get().history[-1]["questions"] == 1
    assert particulars_of(IMPORTS.get()) == "Class Spring · quiz.csv · 2 questions"


def test_a_longer_list_adds_what_is_new_and_shows_a_changed_key(irene, house):
    confirm(house, preview(house))
    longer = QUIZ.replace("Box,B", "Box,A") + "Shoes?,Black,All of the above,A,Dress code.,\n"
    shown = preview(irene, longer)
    assert [[entry.listed.row for entry in group] for group in shown.context["plan"]] == [
        [4],
        [2],
        [3],
    ]
    assert "Right answer</span> Pocket</li>" in shown.text
    assert "Right answer</span> Box</li>" in shown.text
    assert "Answers are shuffled" in shown.text
    assert "1 saved question differs" in irene.client.get(confirm(irene, shown).url).text
    assert keys() == [("Tips?", "Box"), ("<b>Cash?", "No"), ("Shoes?", "Black")]
    assert [str(row) for row in irene.shelf.questions] == ["Shoes?"]


def test_one_bad_row_leaves_nothing_to_import(irene):
    shown = preview(irene, QUIZ + "Decks?,2,1,1,So.,\n")
    assert "Row 4: The right answer “1” is ambiguous" in shown.text
    assert "sealed" not in shown.context


def test_columns_are_chosen_without_sending_the_file_again(irene):
    shown = preview(irene, "Tips?,Pocket,Box,ロ,Pooled.\n")
    assert "no column of questions" in shown.text
    uses = {"column-0": "en-text", "column-1": "en-wrong", "column-2": "en-right"}
    again = send(irene, sealed_file=shown.context["sealed_file"], **uses, **{"column-4": "en-why"})
    assert "These columns are not used: Column 4" in again.text
    confirm(irene, again)
    assert keys() == [("Tips?", "Box")]


def test_a_preview_imports_only_where_it_was_made_and_while_that_may_be_changed(irene, tanaka):
    lesson = new_lesson(irene)
    assert "lesson has been deleted" in preview(tanaka, lesson=lesson.pk).text
    shown = preview(irene, lesson=lesson.pk)
    assert "expired" in confirm(tanaka, shown).text
    Lesson.objects.update(is_deleted=True)
    assert "lesson has been deleted" in confirm(irene, shown).text
    shown = preview(irene)
    irene.shelf.classes_reached.update(is_archived=True)
    refused = confirm(irene, shown)
    assert refused.status_code == 403
    assert shown.context["sealed"] not in refused.text
    assert keys() == []
    assert not IMPORTS.exists()
