"""Importing a roster, through the pages or without them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from trainer.school.rosters.layout import Layout
from trainer.school.rosters.reader import people_in
from trainer.school.sheets.faults import SheetError
from trainer.school.sheets.reading import read_sheet


def url(name, thing):
    return reverse(f"school:{name}", args=[thing.pk])


def preview(client, school_class, text):
    file = SimpleUploadedFile("list.csv", text.encode())
    return client.post(url("roster", school_class), {"file": file})


def confirm(client, school_class, shown):
    return client.post(url("roster", school_class), {"people": shown.context["sealed"]})


def read_roster(content, encoding=None):
    """Everyone in the file, by its own headings."""
    sheet = read_sheet(content, Layout, encoding)
    return people_in(Layout.guessed(sheet.rows), sheet.encoding)


def refusal(content):
    with pytest.raises(SheetError) as caught:
        read_roster(content if isinstance(content, bytes) else content.encode())
    return "\n".join(caught.value.lines())
