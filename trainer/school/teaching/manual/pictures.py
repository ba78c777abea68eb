"""Which pictures a shelf may use, and for how long an unused one is kept."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, ManyToOneRel, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from trainer.models import Lesson, Picture, Upload

from ..shelf import Shelf
from .photos import Photo, RefusedPictureError

MOST_IN_A_LESSON = 20
MOST_UNUSED = 100
DAYS_UNUSED = 7


def in_lessons_of(shelf: Shelf) -> QuerySet[Picture]:
    """Its own lessons, and those that it inherits."""
    lessons = Lesson.objects.filter(shelf.with_the_house)
    return Picture.objects.filter(pk__in=lessons.values("pictures"))


def usable_on(shelf: Shelf) -> QuerySet[Picture]:
    uploaded = Q(pk__in=Upload.objects.filter(**shelf.own).values("picture"))
    return Picture.objects.filter(uploaded | Q(pk__in=in_lessons_of(shelf).values("pk")))


def add(shelf: Shelf, photo: Photo) -> str:
    """Returns its name. The same file again is the same picture."""
    name = hashlib.sha256(photo.content).hexdigest()[:16]
    with shelf.exclusively(), exclusively("pictures"):
        unused = Upload.objects.filter(**shelf.own).exclude(picture__in=in_lessons_of(shelf))
        if unused.exclude(picture__name=name).count() >= MOST_UNUSED:
            message = _(
                "There are %(most)s pictures here that no lesson uses. Each is cleared "
                "after %(days)s days, and you can then add more."
            )
            raise RefusedPictureError(message % {"most": MOST_UNUSED, "days": DAYS_UNUSED})
        picture = Picture.objects.only("pk").get_or_create(name=name, defaults=photo._asdict())[0]
        _keep(shelf, [picture.pk])
    return name


def put_in(lesson: Lesson, shelf: Shelf, picture_ids: Iterable[int]) -> None:
    """Under the shelf's lock. Those that go are kept a while, for a form that is still open."""
    wanted = set(picture_ids)
    _keep(shelf, set(lesson.pictures.values_list("pk", flat=True)) - wanted)
    lesson.pictures.set(wanted)


def _keep(shelf: Shelf, picture_ids: Iterable[int]) -> None:
    for pk in picture_ids:
        now = {"made_at": timezone.now()}
        Upload.objects.update_or_create(**shelf.own, picture_id=pk, defaults=now)


def clear_unused_pictures() -> None:
    old = Upload.objects.filter(made_at__lt=timezone.now() - timedelta(DAYS_UNUSED))
    unused = Picture.objects.only("pk")
    for relation in Picture._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            referring = relation.field.model._base_manager
            unused = unused.exclude(
                Exists(referring.filter(**{relation.field.name: OuterRef("pk")}))
            )
    if old.exists() or unused.exists():
        with exclusively("pictures"):
            old.delete()
            unused.delete()
