import io
from datetime import datetime, time, timedelta

import pytest
from django.utils import translation
from openpyxl import Workbook, load_workbook

from trainer.school.sheets.faults import SheetError
from trainer.school.sheets.reading import read_sheet
from trainer.school.teaching.question_files.layout import MOST_QUESTIONS, Layout
from trainer.school.teaching.question_files.reader import questions_in
from trainer.school.teaching.question_files.sample import sample_workbook

CHOICES = "Question,A,B,C,Answer,Why\n"
PLAIN = "Question,Right answer,Wrong answer,Why\n"
EN = {"text": "Tips?", "right": "Box", "wrong": ["Pocket", "Tray"], "why": "Pooled."}
JA = {"text": "心付けは？", "right": "箱", "wrong": ["懐", "トレイ"], "why": "分けます。"}


def read(content):
    sheet = read_sheet(content if isinstance(content, bytes) else content.encode(), Layout)
    return questions_in(Layout.guessed(sheet.rows), sheet.encoding)


def right_answer(content):
    (question,) = read(content)
    return question.versions["en"]["right"]


def refusal(content):
    with pytest.raises(SheetError) as caught:
        read(content)
    return "\n".join(caught.value.lines())


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook_with(value, number_format):
    book = Workbook()
    book.active.append(PLAIN.strip().split(","))
    book.active.append(["Pay?", value, "Nothing", "So it is."])
    book.active["B2"].number_format = number_format
    return saved(book)


@pytest.mark.parametrize(
    ("text", "versions"),
    [
        ("Question,Correct,Wrong 1,Wrong 2,Reason\nTips?,Box,Pocket,Tray,Pooled.", {"en": EN}),
        ("問題,正解,誤答,誤答,解説\nTips?,Box,Pocket,Tray,Pooled.", {"en": EN}),
        (
            "Quiz\nNo.;Question;Option;Option;Option;Key;Why\n1;Tips?;Pocket;Box;Tray;2;Pooled.",
            {"en": EN},
        ),
        (CHOICES + "心付けは？,懐,箱,トレイ,Ｂ,分けます。", {"ja": JA}),
        ("設問,ア,イ,ウ,エ,正解,解説\n心付けは？,懐,箱,トレイ,,イ,分けます。", {"ja": JA}),
        (
            "問題,A,B,C,解説,Question,A,B,C,Why,正解\n"
            "心付けは？,懐,箱,トレイ,分けます。,Tips?,Pocket,Box,Tray,Pooled.,箱",
            {"en": EN, "ja": JA},
        ),
        (
            "Question,Question (ja),Right,Right (ja),Wrong 1,Wrong 1 (ja),Wrong 2,誤答2（日本語）,"
            "Why,解説\nTips?,心付けは？,Box,箱,Pocket,懐,Tray,トレイ,Pooled.,分けます。",
            {"en": EN, "ja": JA},
        ),
        (
            "Question,A,B,C,Why,問題,選択肢1,選択肢2,選択肢3,解説,Answer\n"
            "Tips?,Pocket,Box,Tray,Pooled.,,,,,,B",
            {"en": EN},
        ),
    ],
)
def test_the_ways_that_people_keep_a_quiz(text, versions):
    assert [question.versions for question in read(text)] == [versions]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Question,A,B,Answer\nQ?,x,y,B", [("y", "x")]),
        ("問題,A,B,正解番号\nQ?,17,18,2", [("18", "17")]),
        ("Question,A,B,Answer\nQ?,17,18,2\nR?,x,y,1", [("18", "17"), ("x", "y")]),
        ("問題,A,B,正解\nQ?,7,8,2\nR?,x,y,1\nS?,,,×", [("8", "7"), ("x", "y"), ("×", "○")]),
        ("問題,正誤\n手渡しする。,✕\n箱に入れる。,〇", [("×", "○"), ("○", "×")]),
        ("Question,A,B,Answer\nQ?,x,y,B\nR?,,,FALSE", [("y", "x"), ("False", "True")]),
        ("Question,問題,Answer\nQ?,問,○\nR?,,×", [("○", "×"), ("○", "×"), ("×", "○")]),
    ],
)
def test_a_quiz_with_no_reasons(text, answers):
    versions = [version for question in read(text) for version in question.versions.values()]
    assert [(each["right"], *each["wrong"]) for each in versions] == answers
    assert {each["why"] for each in versions} == {""}


def test_each_way_to_name_a_choice():
    keys = [
        "B",
        "b",
        "Ｂ",
        "(B)",
        "B.",
        "Choice B",
        "B. Box",
        "2",
        "２",
        "②",
        "2.0",
        "2番",
        "選択肢2",
        "box",
        "ＢＯＸ",
    ]
    text = CHOICES + "".join(f"Q{n}?,Pocket,Box,Tray,{key},So.\n" for n, key in enumerate(keys))
    assert [question.versions["en"]["right"] for question in read(text)] == ["Box"] * len(keys)


@pytest.mark.parametrize(
    ("cells", "right"),
    [
        ("1,2,3,2", "2"),
        ("3,1,2,Choice B", "1"),
        ("3,1,2,選択肢C", "2"),
        ("K,A,Q,2", "A"),
        ("6,8,4,4", "4"),
        ("A. 17,B. 18,C. 19,B", "18"),
        ("①x,②y,③z,②y", "y"),
        ("1. x,2. y,3. z,2", "y"),
        ("1.5,2.5,3.5,B", "2.5"),
        ("A. Smith,B. Jones,Nobody,B", "B. Jones"),
        ("$30.00,$37.50,$25.00,37.5", "$37.50"),
        ("2,1.5,5,1.5", "1.5"),
        ("1:1,2,3:2,3:2", "3:2"),
        ('\'3:02,"=""6:5""",x,A', "3:02"),
    ],
)
def test_a_key_that_can_mean_one_choice(cells, right):
    assert right_answer(f"{CHOICES}Which?,{cells},So.") == right


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("3,1,2,2", "could mean choice B (“1”) or choice C (“2”)"),
        ("K,A,Q,A", "could mean choice A (“K”) or choice B (“A”)"),
        ("$1.00,$3.00,$2.00,2", "ambiguous"),
        ("2 decks,6 decks,8 decks,2", "ambiguous"),
        ("3,6,,3", "ambiguous"),
        ("12,20,21,2", "could be the number of choice B (“20”), or a mistyped answer"),
        ("4 decks,6 decks,None,２", "or a mistyped answer"),
        ("x,y,,C", "not one of this row’s choices"),
        ("x,y,z,0", "not one of"),
        ("x,y,z,イ", "not one of"),
        ("x,y,z,A. y", "not one of"),
        ('x,y,z,"A, C"', "not one of"),
        ("x,y,z,", "The right answer is missing."),
        ("1:01,3:02,6:05,B", "Column “B”: “3:02” may be a ratio"),
        ("25:01:00,y,z,B", "may be a ratio"),
        ("2-Jan,y,z,B", "may be a ratio"),
        ("1月2日,y,z,B", "may be a ratio"),
        ("#NAME?,y,z,B", "error"),
        ("???,y,z,B", "lost characters"),
        ("x,y,X,B", "Column “C”: This is the same as an answer above."),
        (f"{'x' * 151},y,z,B", "at most 150 characters"),
        ("x,,,A", "at least one wrong answer"),
        ("or not,x,y,z,B", "The number of cells is 7, not 6."),
    ],
)
def test_a_row_in_doubt_is_refused_with_its_cause(cells, cause):
    told = refusal(f"{CHOICES}Fine?,x,y,z,A,So.\nWhich?,{cells},So.")
    assert told.startswith("Row 3: ")
    assert cause in told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,ID\nAnn,1", "no column of questions"),
        ("Question,Answer,問題,正解\nQ?,True,問,×", "name different choices"),
        ("Question,Answer\nQ?,Box", "“Wrong answer (English)”"),
        ("Question,Answer\nQ?,True\nR?,False\nS?,Ture", "Row 4: The right answer must be true"),
        ("Question,Right,Wrong\nQ?,x,y\nQuestion,Wrong,Right\nR?,y,x", "Row 3: This is another"),
        ("問題,正解,誤答,\nQ?,x,y,\n問題,正解,誤答,解説\nQ?,y,x,So.", "same question is in row 2"),
        ("Question,A,C,Answer,Why\nQ?,x,y,2,So.", "“Choice B (English)”"),
        ("Question,A,B,Wrong,Answer,Why\nQ?,x,y,z,A,So.", "not both"),
        ("Question,Right,Answer,Wrong,Why\nQ?,x,y,z,So.", "“Right” and “Answer” are ambiguous"),
        ("Question,A,B,Key,Answer,Why\nQ?,x,y,A,y,So.", "name different choices"),
        ("Question,A,B,C,Why,問題,A,B,C,解説,Key\nQ?,x,y,,So.,問,あ,,う,説,A", "same choices"),
        ("Question,Right,Wrong,Why,Exam only\nQ?,x,y,So.,×", "could mean yes or no"),
        (f"Question,Right,{'Wrong,' * 6}Why\nQ?,x,1,2,3,4,5,6,So.", "at most 5 wrong"),
        (PLAIN + "Q?,x,y,So.\nｑ?,y,x,So.", "Row 3: The same question is in row 2."),
        (PLAIN + '"Q?,x,y,So.\nR?",y,x,So.', "runs over several rows"),
        (PLAIN + "Q?,x,y,So.\nQuestion,Wrong,Right,Why\nR?,y,x,So.", "Row 3: This is another row"),
        (
            PLAIN + "Q?,x,y,So.\nQuestion,A,B,C,Answer,Why\nR?,x,y,z,A,So.",
            "Row 3: The number of cells",
        ),
        (PLAIN + "Q?,x,y,So.\n" * (MOST_QUESTIONS + 1), "at most 500 questions"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_in_doubt_is_refused(text, cause):
    assert cause in refusal(text)


def test_a_long_reason_keeps_its_lines_and_commas():
    why = "First, look.\n" + "Then, pay. " * 80 + "Done."
    assert read(f'{PLAIN}Q?,x,y,"{why}"')[0].versions["en"]["why"] == why


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (37.5, "0.00", "37.50"),
        (37.5, "General", "37.5"),
        (37.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$37.50"),
        (-5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($5.00)"),
        (1500, "[$¥-411]#,##0", "¥1,500"),
        (6, '0"デッキ"', "6デッキ"),
        (0.005, "0.0%", "0.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (-100, "General", "-100"),
        (0, "General", "0"),
        (True, "General", "TRUE"),
        ("3:02", "@", "3:02"),
    ],
)
def test_a_workbooks_cell_is_read_as_it_was_seen(value, number_format, seen):
    assert right_answer(workbook_with(value, number_format)) == seen


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (time(3, 2), "h:mm", "a date or a time (03:02:00)"),
        (timedelta(hours=25, minutes=1), "[h]:mm:ss", "a date or a time"),
        (datetime.fromisoformat("2026-01-02"), "d-mmm", "a date or a time (2026-01-02)"),
        (37.5, "0", "37.5 is rounded or rewritten"),
        (1.5, "# ?/?", "1.5 is rounded or rewritten"),
        (1 / 3, "General", "rounded or rewritten"),
        ("=25*1.5", "General", "no saved result"),
    ],
)
def test_a_cell_that_a_workbook_changed_is_refused(value, number_format, cause):
    assert cause in refusal(workbook_with(value, number_format))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_sample_imports_and_keeps_what_is_typed_into_it(language):
    with translation.override(language):
        content = sample_workbook()
    first, second = read(content)
    assert (list(first.versions), first.is_for_exams) == ([language], False)
    assert (second.versions[language]["right"], second.is_for_exams) == ("3:2", True)
    assert load_workbook(io.BytesIO(content)).active.column_dimensions["C"].number_format == "@"


def test_a_workbook_may_have_other_sheets_but_one_of_questions():
    book = load_workbook(io.BytesIO(sample_workbook()))
    book.create_sheet("Notes", 0).append(["Written in spring"])
    assert len(read(saved(book))) == 2
    book.copy_worksheet(book.worksheets[1])
    assert "More than one sheet lists questions" in refusal(saved(book))
