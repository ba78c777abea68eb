from django.urls import path

from .views import allowances
from .views import instructor as instructor
from .views import trainee as trainee

_EXAMS = "classes/<int:class_id>/exams/"
_EXAM = f"{_EXAMS}<int:exam_id>/"
_SITTING = "sittings/<int:sitting_id>/"

urlpatterns = [
    path(_EXAMS, instructor.exams, name="exams"),
    path(f"{_EXAMS}new/", instructor.edit, name="exam_new"),
    path(f"{_EXAMS}table-test/", instructor.add_table_test, name="exam_table_test"),
    path(_EXAM, instructor.exam, name="exam"),
    path(f"{_EXAM}edit/", instructor.edit, name="exam_edit"),
    path(f"{_EXAM}open/", instructor.set_open, {"is_open": True}, name="exam_open"),
    path(f"{_EXAM}close/", instructor.set_open, {"is_open": False}, name="exam_close"),
    path(f"{_EXAM}delete/", instructor.delete, name="exam_delete"),
    path(f"{_EXAM}trainees/<int:enrolment_id>/", allowances.allow, name="exam_allow"),
    path("closed-book/", trainee.closed_book, name="closed_book"),
    path("exams/<int:exam_id>/", trainee.exam_start, name="exam_start"),
    path(_SITTING, trainee.sitting, name="sitting"),
    path(f"{_SITTING}audition/", trainee.audition, name="sitting_audition"),
    path(f"{_SITTING}clock/", trainee.clock, name="sitting_clock"),
    path(f"{_SITTING}hand-in/", trainee.hand_in, name="sitting_hand_in"),
    path(f"{_SITTING}result/", trainee.result, name="sitting_result"),
]
