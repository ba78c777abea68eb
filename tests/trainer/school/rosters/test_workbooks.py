import io
import zipfile
from datetime import date

import openpyxl
import pytest

from tests.trainer.school.rosters.importing import read_roster, refusal

SHEET = "xl/worksheets/sheet1.xml"
ANN = [["Name", "ID"], ["Ann", 42]]


def workbook(*sheets, number_format="General"):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        sheet["B2"].number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(old, new):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(ANN))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            data = source.read(name)
            copy.writestr(name, data.replace(old, new, 1) if name == SHEET else data)
    return file.getvalue()


def usernames(content):
    return [person.username for person in read_roster(content)]


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("00000", "00042"), ("0.00", "42"), ('"E-"000', "E-042"), ("00\\-00", "00-42"), ("0_ ", "42")],
)
def test_an_id_is_what_the_cell_shows(number_format, shown):
    assert usernames(workbook(ANN, number_format=number_format)) == [shown]


@pytest.mark.parametrize(
    ("old", "new"),
    [(b">42<", b">42.0<"), (b"A1:B2", b"A1:A1"), (b"<v>42", b"<f>6*7</f><v>42")],
)
def test_what_other_programs_write(old, new):
    assert usernames(edited(old, new)) == ["42"]


def test_the_one_sheet_with_people_is_read_and_two_are_ambiguous():
    assert usernames(workbook([["Notes"]], ANN, [["Name"]])) == ["42"]
    assert "More than one sheet" in refusal(workbook(ANN, ANN))


@pytest.mark.parametrize(
    ("value", "expected"),
    [(date(2026, 1, 2), "a date"), (10**17, "lost digits"), ("=1+1", "formula"), ("#N/A", "error")],
)
def test_a_cell_that_is_no_id_matters_only_in_a_column_that_is_used(value, expected):
    message = refusal(workbook([["Title"], [], ["Name", "ID"], ["Ann", value]]))
    assert message.startswith("Row 4:")
    assert expected in message
    assert usernames(workbook([[], [], ["Name", "Notes"], ["Ann", value]])) == ["ann"]


def test_absurd_workbooks_are_refused():
    assert "unpacked" in refusal(edited(b"<sheetData>", b"<sheetData>" + b" " * 40_000_000))
    assert "far more cells" in refusal(edited(b"A1:B2", b"A1:XFD1048576"))
    assert "10,000" in refusal(edited(b'<row r="2"', b'<row r="99999999999"'))
    assert "10,000" in refusal(edited(b"</row>", b"</row>" + b"<row><c><v>1</v></c></row>" * 20000))
    assert "damaged" in refusal(edited(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'))


def test_numbered_blank_rows_are_empty_and_a_sheet_of_them_lists_nobody():
    head = ["No.", "氏名", "社員番号"]
    assert usernames(workbook([head, [1], [2]], [head, [1, "林", 42], [2], ["=ROW()-1"]])) == ["42"]
