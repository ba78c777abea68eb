import io
import os

import openpyxl
import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.trainer.school.rosters.importing import confirm, url
from trainer.school.rosters.seals import seal_for
from trainer.school.sheets.limits import MAX_BYTES


@pytest.fixture
def upload(teacher, school_class):
    def upload(content):
        file = SimpleUploadedFile("list.csv", content.encode() if type(content) is str else content)
        return teacher.post(url("roster", school_class), {"file": file})

    return upload


@pytest.fixture
def change(teacher, school_class):
    def change(page, changes):
        """Sends the form as it is shown, but for the changes."""
        shown = page.context
        sent = {key: shown.get(key) or "" for key in ("sealed_file", "file_name", "encoding")}
        if shown.get("samples"):
            sent["guessed-encoding"] = shown["encoding"]
        if choices := shown.get("choices"):
            sent["header"] = choices.layout.header_number
            sent["guessed-header"] = choices.guessed_header
            for column in choices.columns:
                sent[f"column-{column.place}"] = column.use
                sent[f"guessed-column-{column.place}"] = column.guess
        return teacher.post(url("roster", school_class), sent | changes)

    return change


def people(page):
    return [(person.name, person.username) for person in page.context["plan"].new]


def columns(page):
    return [(each.title, each.values, each.use) for each in page.context["choices"].columns]


def test_a_column_with_an_unknown_heading_is_shown_and_can_be_used(
    upload, change, teacher, school_class
):
    page = upload("Name,Locker\nAnn,07\nBo,08\nCy,09\nDi,10")
    assert columns(page) == [
        ("Name", ["Ann", "Bo", "Cy"], "name"),
        ("Locker", ["07", "08", "09"], ""),
    ]
    assert "No column is used as the ID" in page.text
    confirm(teacher, school_class, change(page, {"column-1": "id"}))
    assert school_class.members.get(user__username="07").user.full_name == "Ann"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("header", ["", "Nummer,Mitarbeiter\n"])
def test_a_file_with_no_header_or_no_known_heading(upload, change, separator, header):
    page = upload(f"{header}07,Ann Lee\n08,Bo Ito\n".replace(",", separator))
    assert "There is no name column" in page.text
    page = change(page, {"column-0": "id", "column-1": "name"})
    assert people(page) == [("Ann Lee", "07"), ("Bo Ito", "08")]


def test_a_workbook_with_no_header(upload, change):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Ann Lee", 7])
    book.save(saved)
    page = change(upload(saved.getvalue()), {"column-0": "name", "column-1": "id"})
    assert people(page) == [("Ann Lee", "7")]
    assert "sheet-encoding" not in page.text


def test_the_header_row_can_be_chosen_and_a_choice_outlives_it(upload, change):
    page = change(upload("Mitarbeiter\nAnn\nBo"), {"column-0": "name"})
    assert len(people(page)) == 3
    page = change(page, {"header": 1})
    assert people(page) == [("Ann", "ann"), ("Bo", "bo")]
    assert len(people(change(page, {"header": 0}))) == 3


def test_of_two_rival_columns_one_is_chosen(upload, change):
    page = upload("Name,ID,Username\nAnn,1,ann7")
    assert "sealed" not in page.context
    assert people(change(page, {"column-1": ""})) == [("Ann", "ann7")]


def test_another_encoding_renews_the_guesses(upload, change):
    page = upload("氏名,社員番号\n山田 太郎,007".encode("cp932"))
    assert "The file was read as Shift_JIS" in page.text
    page = change(page, {"encoding": "utf-8"})
    assert "line 1: This line is not UTF-8 text" in page.text
    page = change(page, {"encoding": "gb18030"})
    assert "There is no name column" in page.text
    assert people(change(page, {"encoding": "cp932"})) == [("山田 太郎", "007")]


def test_the_words_that_a_guess_decides_are_shown_however_far_down(upload, change):
    text = "Name,ID\n" + "".join(f"José Lee,{n}\n" for n in range(300)) + "Ana Peña,x"
    page = change(upload(text.encode("cp1252")), {"encoding": "cp1250"})
    assert "Check the letters in these words: José / Peńa</p>" in page.text
    assert "these words: José / Peña</p>" in change(page, {"encoding": "cp1252"}).text
    assert "these words" not in upload(text).text


@pytest.mark.parametrize(
    ("name", "encoding", "word"),
    [
        ("Ana Peña", "cp1252", "Peña"),
        ("Ana Babić", "cp1250", "Babić"),
        ("王伟", "gb18030", "王伟"),
        ("김민준", "cp949", "김민준"),
        ("ﾀﾅｶ ﾐｻｷ", "cp932", "ﾀﾅｶ / ﾐｻｷ"),
    ],
)
def test_a_file_that_reads_two_ways_is_imported_only_once_one_is_chosen(
    upload, change, teacher, school_class, name, encoding, word
):
    page = upload(f"Name,Locker\n{name},7".encode(encoding))
    assert {each.encoding: each.words for each in page.context["samples"]}[encoding] == word
    page = change(page, {"column-1": "id"})
    assert "Which of these is spelt right?" in page.text
    assert 'name="people"' not in page.text and "garbled" not in page.text
    page = change(change(page, {"spelt-right": encoding}), {})
    confirm(teacher, school_class, page)
    assert school_class.members.get(user__username="7").user.full_name == name


@pytest.mark.parametrize(
    "content",
    ["Name\nAna Peña", "Name\nJosé Müller".encode("cp1252"), "氏名\n山田 太郎".encode("cp932")],
)
def test_a_file_that_reads_one_way_asks_nothing(upload, content):
    assert 'name="people"' in upload(content).text


def test_marks_for_reading_are_no_readings(upload):
    page = upload("Name,Reading\nAnn,85\n山田,ヤマダ")
    assert [person.reading for person in page.context["plan"].new] == ["", "ヤマダ"]


def test_choices_that_the_page_never_offered_are_ignored(upload, change):
    odd = {"encoding": "rot13", "column-1": "role", "column-9": "id"}
    assert people(change(upload("Name,Team\nAnn,A"), odd)) == [("Ann", "ann")]
    assert "expired" in change(upload("Name\nAnn"), {"sealed_file": "x"}).text


def test_the_largest_file_fits_in_the_form():
    sealed = seal_for(1).of_file(os.urandom(MAX_BYTES))
    assert len(sealed) + 64 * 1024 < settings.DATA_UPLOAD_MAX_MEMORY_SIZE
