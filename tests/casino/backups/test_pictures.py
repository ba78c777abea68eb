import pytest

from tests.casino.backups.stored import execute
from tests.processes import CUTCARD, MANAGE, ON_SQLITE, run
from tests.trainer.school.teaching.manual.lessons import image_file

WRITE = """
import io
from trainer.models import Lesson, Picture
from trainer.school.models import SchoolClass
from trainer.school.teaching.manual import photos, pictures
from trainer.school.teaching.shelf import Shelf
shelf = Shelf.of_class(SchoolClass.objects.earliest("pk"))
name = pictures.add(shelf, photos.photo_of(io.BytesIO({content!r})))
lesson = Lesson.objects.create(
    **shelf.own, titles=dict(ja="心得"), texts=dict(ja=f"![箱](picture:{{name}})"),
    saved_by=shelf.school_class.instructor,
)
lesson.pictures.add(Picture.objects.get())
"""
READ = """
from trainer.course.manual.reading import Reading, picture_response
from trainer.models import Lesson
lesson = Lesson.objects.get()
picture = picture_response(lesson.pictures.all(), lesson.pictures.get().name)
print(lesson, Reading.of(lesson, "/{}".format).html.strip(), picture.content.hex())
"""


def succeed(command, data, env=None):
    result = run(command, data, env)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.slow
def test_a_backup_carries_a_lesson_and_its_picture(school, tmp_path):
    """From SQLite to the run's database, and from that back again."""
    succeed([*MANAGE, "migrate"], school, ON_SQLITE)
    succeed([*MANAGE, "shell", "-c", WRITE.format(content=image_file())], school, ON_SQLITE)
    stored = "SELECT name, content FROM trainer_picture"
    [(name, content)] = execute(school, stored)
    file, moved, back = tmp_path / "backup", tmp_path / "moved", tmp_path / "back"

    succeed([*CUTCARD, "backup", file], school, ON_SQLITE)
    succeed([*CUTCARD, "restore", file], moved)
    shown = f'心得 <p><img src="/{name}" alt="箱" width="40" height="30"></p> {content.hex()}'
    assert shown in succeed([*MANAGE, "shell", "-c", READ], moved)

    succeed([*CUTCARD, "backup", "--overwrite", file], moved)
    succeed([*CUTCARD, "restore", file], back, ON_SQLITE)
    assert execute(back, stored) == [(name, content)]
