"""What the editor's script asks for: a picture put in, a picture shown, and the preview."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from trainer.course.manual.markdown import PICTURE, html_of, pictures_in
from trainer.course.manual.reading import Address, picture_response, shown

from ..shelf import Shelf, changes_the_shelf, on_a_shelf
from . import pictures
from .lesson_form import LONGEST_TEXT, picture_faults
from .photos import RefusedPictureError, photo_of


def address_on(shelf: Shelf) -> Address:
    return lambda name: shelf.url("picture", name)


@on_a_shelf
@require_safe
def picture(request: HttpRequest, shelf: Shelf, picture: str) -> HttpResponse:
    allowed = pictures.in_lessons_of if shelf.why_fixed(request.user) else pictures.usable_on
    return picture_response(allowed(shelf), picture)


@changes_the_shelf
@require_POST
def upload(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    try:
        if "picture" not in request.FILES:
            raise RefusedPictureError(_("Choose a picture."))
        name = pictures.add(shelf, photo_of(request.FILES.getlist("picture")[0]))
    except RefusedPictureError as refusal:
        return JsonResponse({"fault": str(refusal)})
    return JsonResponse({"source": PICTURE + name})


@changes_the_shelf
@require_POST
def preview(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    text = "\n".join(request.POST.get("text", "").splitlines())
    usable = shown(pictures.usable_on(shelf), address_on(shelf))
    faults = picture_faults(pictures_in(text[:LONGEST_TEXT]), usable)
    if len(text) > LONGEST_TEXT:
        message = _("A lesson has at most %(most)s characters in each language. Split it in two.")
        faults.append(message % {"most": f"{LONGEST_TEXT:,}"})
    return JsonResponse({"html": html_of(text[:LONGEST_TEXT], usable), "faults": faults})
