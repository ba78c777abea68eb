from django.urls import path

from . import exports, views

urlpatterns = [
    path("classes/<int:class_id>/", views.class_view, name="class"),
    path("trainees/<int:enrolment_id>/", views.trainee_view, name="trainee"),
    path("trainees/<int:enrolment_id>/missed/", views.missed_view, name="missed"),
    *(
        path(
            f"classes/<int:class_id>/{what}.{ending}",
            exports.export,
            {"what": what, "ending": ending},
            name=f"export_{what}_{ending}",
        )
        for what in exports.SHEETS
        for ending in exports.FORMATS
    ),
]
