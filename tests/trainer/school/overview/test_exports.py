import codecs
import csv
import io
import tempfile
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from tables.lib.exports import sheets, xlsx
from tests.pages import body_of
from tests.trainer.school.rosters.importing import read_roster
from trainer.models import Attempt
from trainer.school.models import SittingQuestion
from trainer.school.overview import answers

from .classes import enrol, practise, sit


@pytest.fixture
def download(sign_in, instructor, school_class):
    def download(name):
        response = sign_in(instructor).get(reverse(f"school:export_{name}", args=[school_class.pk]))
        return response, body_of(response)

    return download


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.fixture
def awkward(school_class):
    school_class.name = '春 "a"\r\n/..'
    school_class.save()
    sit(enrol(school_class, "007", "=1+1\x07"), 85, "@SUM(A1)")
    enrol(school_class, "b2", "山田 花子")


def test_csv_is_what_excel_opens(download, awkward):
    response, content = download("summary_csv")
    assert content.startswith(codecs.BOM_UTF8)
    assert content.count(b"\n") == content.count(b"\r\n") == 3
    headings, first, second = rows_of(content)
    assert (first[:2], second[:2]) == (["'=1+1\x07", "'007"], ["山田 花子", "b2"])
    assert first[headings.index("'@SUM(A1) (%)")] == "85"
    assert "utf-8''%E6%98%A5-a-Trainees-" in response["Content-Disposition"]


def test_a_workbook_holds_no_formula(download, awkward):
    page = load_workbook(io.BytesIO(download("summary_xlsx")[1])).active
    assert [cell.value for cell in page[2][:2]] == ["=1+1", "007"]
    assert {cell.data_type for row in page for cell in row} == {"s", "n"}


def test_every_answer_comes_once_in_local_time(download, enrolment, settings, monkeypatch):
    settings.TIME_ZONE = "Asia/Tokyo"
    monkeypatch.setattr(answers, "BATCH", 7)
    practise(enrolment, 30)
    Attempt.objects.update(answered_at=datetime(2026, 3, 31, 16, tzinfo=UTC))
    asked = Attempt.objects.values("skill", "kind", "given", "key")[0]
    SittingQuestion.objects.create(sitting=sit(enrolment), number=1, **asked)
    finished = sit(enrolment)
    SittingQuestion.objects.create(sitting=finished, number=1, **asked)
    finished.finished_at = finished.started_at
    finished.save()
    rows = rows_of(download("answers_csv")[1])[1:]
    assert [row[2] for row in rows] == [""] * 30 + ["Table test (2)"]
    assert rows[0][3] == "2026-04-01 01:00:00"
    assert sum(row[9] == "Yes" for row in rows) == Attempt.objects.filter(is_right=True).count()
    page = load_workbook(io.BytesIO(download("answers_xlsx")[1])).active
    assert (page.max_row, page["D2"].value.isoformat()) == (32, "2026-04-01T01:00:00")


def test_rows_beyond_a_sheet_go_on_the_next(monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_ROWS_A_SHEET", 3)
    content = b"".join(sheets.as_xlsx(sheets.Sheet("T", ["n"], [[[1], [2], [3]], [[4], [5]]])))
    pages = [[value for (value,) in page.values] for page in load_workbook(io.BytesIO(content))]
    assert pages == [["n", 1, 2], ["n", 3, 4], ["n", 5]]


def test_a_cancelled_workbook_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    chunks = sheets.as_xlsx(sheets.Sheet("T", ["n"], [[[1]], [[2]]]))
    next(chunks)
    assert list(tmp_path.iterdir())
    chunks.close()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("export", ["summary_csv", "summary_xlsx"])
def test_an_export_imports_again_with_the_same_ids(
    download, school_class, instructor, export, language
):
    ids = ["1001", "007", "1e5", "1E+5", "1-2", "1.0", "123456789012", "-a", "@b", "TRUE"]
    for number, username in enumerate(ids):
        enrol(school_class, username, f"山田 {number}郎")
    instructor.language = language
    instructor.save()
    content = download(export)[1]
    assert {person.username for person in read_roster(content)} == set(ids)
    if export == "summary_csv":
        assert {row[1] for row in rows_of(content)[1:]} == {"1001", *(f"'{i}" for i in ids[1:])}
