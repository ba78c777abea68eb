from django.urls import path

from . import views

_ROOT = "classes/<int:class_id>/assignments/"

urlpatterns = [
    path(_ROOT, views.assignments, name="assignments"),
    path(f"{_ROOT}skill/", views.create, {"is_skill": True}, name="assign_skill"),
    path(f"{_ROOT}shifts/", views.create, {"is_skill": False}, name="assign_shifts"),
    path(f"{_ROOT}<int:assignment_id>/", views.edit, name="edit_assignment"),
    path(f"{_ROOT}<int:assignment_id>/delete/", views.delete, name="delete_assignment"),
]
