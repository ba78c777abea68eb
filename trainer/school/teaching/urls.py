"""The same pages lie under a rule set, for the house's material, and under a class."""

from django.urls import path

from trainer.school.teaching import exercise_views

from . import question_views, views

app_name = "teaching"
urlpatterns = [
    path("teach/", views.home, name="home"),
    path("teach/targets/", views.targets, name="targets"),
    path("teach/questions/", question_views.questions, name="questions"),
    path("teach/questions/new/", question_views.write, name="new_question"),
    path("teach/questions/<int:question_id>/", question_views.write, name="edit_question"),
    path(
        "teach/questions/<int:question_id>/delete/", question_views.delete, name="delete_question"
    ),
    path("teach/worksheet/", views.worksheet, name="worksheet"),
    path("seat/exercises/", exercise_views.exercises, name="exercises"),
    path("seat/exercises/new/", exercise_views.write, name="new_exercise"),
    path("seat/exercises/<int:exercise_id>/", exercise_views.write, name="edit_exercise"),
    path("seat/exercises/<int:exercise_id>/delete/", exercise_views.delete, name="delete_exercise"),
]
