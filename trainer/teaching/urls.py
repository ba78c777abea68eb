from django.urls import path

from . import views

app_name = "teaching"
urlpatterns = [
    path("", views.home, name="home"),
    path("targets/", views.targets, name="targets"),
    path("questions/", views.questions, name="questions"),
    path("questions/new/", views.write_question, name="new_question"),
    path("questions/<int:question_id>/", views.write_question, name="edit_question"),
    path("questions/<int:question_id>/delete/", views.delete_question, name="delete_question"),
    path("worksheet/", views.worksheet, name="worksheet"),
]
