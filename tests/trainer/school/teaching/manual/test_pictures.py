import struct
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import ExifTags, Image

from tests.pages import words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.teaching.manual.lessons import (
    delete_lesson,
    image_file,
    upload,
    write_lesson,
)
from trainer.models import Lesson, Picture
from trainer.school.teaching.manual import lesson_form, pictures
from trainer.school.teaching.manual.photos import MOST_BYTES, RefusedPictureError, photo_of


def opened(content):
    return Image.open(BytesIO(photo_of(BytesIO(content)).content))


def test_a_phones_photo_is_upright_small_and_tells_no_place():
    sideways, exif = Image.new("RGB", (3300, 330), "white"), Image.Exif()
    sideways.paste("red", (0, 0, 330, 330))
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    photo = opened(image_file(sideways, "JPEG", exif=exif, xmp=b"<x>Osaka</x>"))
    assert photo.size == (160, 1600)
    assert photo.getpixel((80, 20)) == pytest.approx((255, 0, 0), abs=6)
    assert not photo.getexif()
    assert "xmp" not in photo.info


def test_a_photo_is_turned_though_its_cameras_data_is_malformed():
    sideways = struct.pack("<HHII", ExifTags.Base.Orientation, 3, 1, 6)
    text_for_a_number = struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 2, b"a")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + sideways + text_for_a_number + bytes(4)
    assert opened(image_file(Image.new("RGB", (9, 6)), "JPEG", exif=exif)).size == (6, 9)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("CMYK", (255, 0, 255, 0), "JPEG", (0, 255, 0)),
        ("I;16", 128 * 257, "PNG", (128, 128, 128)),
        ("LA", (200, 100), "PNG", (200, 200, 200, 100)),
        ("RGB", (0, 0, 255), "GIF", (0, 0, 255)),
    ],
)
def test_a_picture_keeps_its_colours(mode, colour, format, expected):
    photo = opened(image_file(Image.new(mode, (8, 8), colour), format))
    assert photo.getpixel((4, 4)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG"),
        (lambda: image_file(format="TIFF"), "not a JPEG"),
        (lambda: image_file(Image.radial_gradient("L"))[:900], "damaged"),
        (bytes, "not a JPEG"),
        (lambda: bytes(MOST_BYTES + 1), "20 MB"),
        (lambda: image_file(Image.new("1", (8200, 8200))), "65 megapixels"),
    ],
)
def test_a_file_is_refused_with_the_reason(make, told):
    with pytest.raises(RefusedPictureError, match=told):
        photo_of(BytesIO(make()))


def test_a_picture_is_shown_only_to_those_who_may_read_its_lesson(
    irene, tanaka, spring, alice, bob, sign_in
):
    source = upload(irene)["source"]
    name, lesson = source.removeprefix("picture:"), write_lesson(irene, text=f"![Box]({source})")
    address = reverse("trainer:lesson_picture", args=[spring.rule_set_id, lesson.pk, name])
    trainee = sign_in(alice)
    page = trainee.get(reverse("trainer:lesson", args=[spring.rule_set_id, lesson.skill_name]))
    assert f'<img src="{address}" alt="Box" width="40" height="30">' in page.text
    assert Image.open(BytesIO(trainee.get(address).content)).size == (40, 30)

    assert sign_in(bob).get(address).status_code == 404
    assert tanaka.client.get(tanaka.shelf.url("picture", name)).status_code == 404
    borrowed = tanaka.open("new_lesson").save({"en-title": "Mine", "en-text": f"![]({source})"})
    assert "This picture cannot be shown" in words(borrowed)

    Candidate(trainee, spring.enrolments.get()).start(set_exam(spring))
    assert trainee.get(address).url.startswith(reverse("school:closed_book"))


def test_pictures_are_limited_in_number(irene, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_UNUSED", 2)
    monkeypatch.setattr(lesson_form, "MOST_IN_A_LESSON", 1)
    *two, third = (upload(irene, image_file(Image.new("L", (n, n)))) for n in (1, 2, 3))
    assert "2 pictures here that no lesson uses" in third["fault"]
    text = " ".join(f"![]({each['source']})" for each in two)
    refused = irene.open("new_lesson").save({"en-title": "Tips", "en-text": text})
    assert "at most 1 pictures" in words(refused)
    assert not Lesson.objects.exists()


def test_a_picture_goes_a_week_after_its_last_use(irene, wait):
    source = upload(irene)["source"]
    assert upload(irene)["source"] == source
    upload(irene, image_file(Image.new("L", (2, 2))))
    lesson = write_lesson(irene, text=f"![]({source})")
    wait(days=8)
    pictures.clear_unused_pictures()
    assert Picture.objects.get() == lesson.pictures.get()

    delete_lesson(irene, lesson)
    pictures.clear_unused_pictures()
    assert Picture.objects.exists()
    wait(days=8)
    pictures.clear_unused_pictures()
    assert not Picture.objects.exists()
