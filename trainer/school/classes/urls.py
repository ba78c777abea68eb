from django.urls import path

from . import home, joining, managing

urlpatterns = [
    path("", home.home, name="home"),
    path("classes/new/", managing.create, name="new_class"),
    path("classes/<int:class_id>/settings/", managing.settings, name="class_settings"),
    path("join/<slug:token>/", joining.join, name="join"),
]
