"""The same pages lie under a rule set, for the house's material, and under a class."""

from django.urls import path

from trainer.school.teaching import exercise_views

from . import question_views, views
from .manual import lesson_views, picture_views
from .question_files import views as file_views

app_name = "teaching"
urlpatterns = [
    path("teach/", views.home, name="home"),
    path("teach/targets/", views.targets, name="targets"),
    path("teach/manual/", lesson_views.lessons, name="lessons"),
    path("teach/manual/new/", lesson_views.write, name="new_lesson"),
    path("teach/manual/<int:lesson_id>/", lesson_views.read, name="lesson"),
    path("teach/manual/<int:lesson_id>/edit/", lesson_views.write, name="edit_lesson"),
    path("teach/manual/<int:lesson_id>/move/", lesson_views.move, name="move_lesson"),
    path("teach/manual/<int:lesson_id>/delete/", lesson_views.delete, name="delete_lesson"),
    path("teach/manual/preview/", picture_views.preview, name="preview_lesson"),
    path("teach/manual/pictures/", picture_views.upload, name="upload_picture"),
    path("teach/manual/pictures/<slug:picture>/", picture_views.picture, name="picture"),
    path("teach/questions/", question_views.questions, name="questions"),
    path("teach/questions/new/", question_views.write, name="new_question"),
    path("teach/questions/import/", file_views.import_file, name="import_questions"),
    path("teach/questions/import/sample/", file_views.sample, name="sample_questions"),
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
