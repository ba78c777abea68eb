from django.urls import path

from . import views

urlpatterns = [
    path("classes/<int:class_id>/people/", views.people, name="people"),
    # casino.server.body_limit lets a larger body through on this path.
    path("classes/<int:class_id>/people/roster/", views.roster, name="roster"),
    path("classes/<int:class_id>/people/sheet/", views.activation_sheet, name="activation_sheet"),
    path("trainees/<int:enrolment_id>/reset/", views.reset, name="reset_trainee"),
    path("trainees/<int:enrolment_id>/remove/", views.remove, name="remove_trainee"),
]
