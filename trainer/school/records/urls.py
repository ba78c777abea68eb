from django.urls import path

from . import assessing_views, certificate_views, record_views

urlpatterns = [
    path("trainees/<int:enrolment_id>/record/", record_views.record, name="record"),
    path("trainees/<int:enrolment_id>/sign-off/", assessing_views.sign_off, name="sign_off"),
    path("classes/<int:class_id>/hours/", assessing_views.hours, name="hours"),
    path("classes/<int:class_id>/hours/remove/", assessing_views.remove_hours, name="remove_hours"),
    path(
        "trainees/<int:enrolment_id>/certificates/",
        certificate_views.certificates,
        name="certificates",
    ),
    path("certificates/<int:certificate_id>/", certificate_views.certificate, name="certificate"),
    path(
        "certificates/<int:certificate_id>/revoke/",
        certificate_views.revoke,
        name="revoke_certificate",
    ),
    path("verify/<slug:token>/", certificate_views.verify, name="verify"),
    path("my-data/", record_views.my_data, name="my_data"),
]
