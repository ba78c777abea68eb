from django.urls import path

from ..overview.exports import FORMATS
from . import chosen_views, views

urlpatterns = [
    path("register/", views.register, name="register"),
    *(path(f"register.{end}", views.export, {"ending": end}, f"register_{end}") for end in FORMATS),
    path("register/recertify/", chosen_views.act, {"to_recertify": True}, name="recertify"),
    path("register/add/", chosen_views.act, {"to_recertify": False}, name="add_to_class"),
    path("register/recognise/", chosen_views.recognise, name="recognise"),
    path(
        "recertifications/<int:recertification_id>/cancel/",
        chosen_views.cancel,
        name="cancel_recertification",
    ),
]
