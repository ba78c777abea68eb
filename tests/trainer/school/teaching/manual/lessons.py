"""Writing lessons and putting pictures in them, by HTTP."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from trainer.models import Lesson


def image_file(image=None, format="PNG", **options):
    file = BytesIO()
    (image or Image.new("RGB", (40, 30), "green")).save(file, format, **options)
    return file.getvalue()


def upload(author, content=None):
    file = SimpleUploadedFile("写真.jpg", image_file() if content is None else content)
    return author.client.post(author.shelf.url("upload_picture"), {"picture": file}).json()


def write_lesson(author, title="Tips", text="They are pooled.", questions=0, **more):
    typed = {"en-title": title, "en-text": text, **more}
    assert author.client.post(author.shelf.url("new_lesson"), typed).status_code == 302
    lesson = Lesson.objects.latest("pk")
    for number in range(questions):
        author.write(f"{title} {number}?", lesson=lesson.pk)
    return lesson


def delete_lesson(author, lesson, **more):
    assert author.client.post(author.shelf.url("delete_lesson", lesson.pk), more).status_code == 302
