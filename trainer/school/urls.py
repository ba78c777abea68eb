from django.urls import URLPattern, URLResolver, include, path

from .assignments import date_views
from .assignments import views as assignments
from .classes import joining, managing, new_class
from .exams.views import allowances, instructor, trainee
from .home.views import home
from .overview import exports
from .overview import views as overview
from .records import assessing_views, attendance, certificate_views, record_views
from .rosters import views as rosters

_OF_AN_EXAM = [
    path("", instructor.exam, name="exam"),
    path("edit/", instructor.edit, name="exam_edit"),
    path("open/", instructor.set_open, {"is_open": True}, name="exam_open"),
    path("close/", instructor.set_open, {"is_open": False}, name="exam_close"),
    path("delete/", instructor.delete, name="exam_delete"),
    path("day/", date_views.exam_day, name="exam_day"),
    path("trainees/<int:enrolment_id>/", allowances.allow, name="exam_allow"),
]
_OF_A_CLASS: list[URLPattern | URLResolver] = [
    path("", overview.class_view, name="class"),
    path("mistakes/", overview.mistakes_view, name="class_mistakes"),
    path("settings/", managing.settings, name="class_settings"),
    path("team/", include("trainer.school.team.urls")),
    path("people/", rosters.people, name="people"),
    # casino.server.body_limit lets a larger body through on this path.
    path("people/roster/", rosters.roster, name="roster"),
    path("people/sheet/", rosters.activation_sheet, name="activation_sheet"),
    path("assignments/", assignments.assignments, name="assignments"),
    path("assignments/skill/", assignments.create, {"is_skill": True}, name="assign_skill"),
    path("assignments/shifts/", assignments.create, {"is_skill": False}, name="assign_shifts"),
    path("assignments/<int:assignment_id>/", assignments.edit, name="edit_assignment"),
    path("assignments/<int:assignment_id>/delete/", assignments.delete, name="delete_assignment"),
    path("assignments/<int:assignment_id>/people/", assignments.people, name="assignment_people"),
    path("assignments/start/", date_views.start_date, name="start_date"),
    path("exams/", instructor.exams, name="exams"),
    path("exams/new/", instructor.edit, name="exam_new"),
    path("exams/table-test/", instructor.add_table_test, name="exam_table_test"),
    path("exams/<int:exam_id>/", include(_OF_AN_EXAM)),
    path("hours/", assessing_views.hours, name="hours"),
    path("hours/<int:entry_id>/", attendance.attendance, name="attendance"),
    path("hours/remove/", assessing_views.remove_hours, name="remove_hours"),
    *(
        path(f"{what}.{end}", exports.export, {"what": what, "ending": end}, f"export_{what}_{end}")
        for what in exports.SHEETS
        for end in exports.FORMATS
    ),
    path("", include("trainer.school.teaching.urls")),
]
_OF_A_TRAINEE = [
    path("", overview.trainee_view, name="trainee"),
    path("missed/", overview.missed_view, name="missed"),
    path("reset/", rosters.reset, name="reset_trainee"),
    path("remove/", rosters.remove, name="remove_trainee"),
    path("record/", record_views.record, name="record"),
    path("sign-off/", assessing_views.sign_off, name="sign_off"),
    path("certificates/", certificate_views.certificates, name="certificates"),
]
_OF_A_SITTING = [
    path("", trainee.sitting, name="sitting"),
    path("audition/", trainee.audition, name="sitting_audition"),
    path("clock/", trainee.clock, name="sitting_clock"),
    path("hand-in/", trainee.hand_in, name="sitting_hand_in"),
    path("result/", trainee.result, name="sitting_result"),
]
_OF_A_CERTIFICATE = [
    path("", certificate_views.certificate, name="certificate"),
    path("revoke/", certificate_views.revoke, name="revoke_certificate"),
]

app_name = "school"
urlpatterns = [
    path("", home, name="home"),
    path("", include("trainer.school.briefings.urls")),
    path("", include("trainer.school.plans.urls")),
    path("", include("trainer.school.register.urls")),
    path("", include("trainer.school.records.urls")),
    path("classes/new/", new_class.create, name="new_class"),
    path("classes/<int:class_id>/", include(_OF_A_CLASS)),
    path("join/<slug:token>/", joining.join, name="join"),
    path("trainees/<int:enrolment_id>/", include(_OF_A_TRAINEE)),
    path("exams/<int:exam_id>/", trainee.exam_start, name="exam_start"),
    path("sittings/<int:sitting_id>/", include(_OF_A_SITTING)),
    path("closed-book/", trainee.closed_book, name="closed_book"),
    path("certificates/<int:certificate_id>/", include(_OF_A_CERTIFICATE)),
    path("verify/<slug:token>/", certificate_views.verify, name="verify"),
    path("", include("trainer.school.feed.urls")),
    path("my-data/", record_views.my_data, name="my_data"),
]
