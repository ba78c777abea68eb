from django.urls import include, path

app_name = "school"
urlpatterns = [
    path("", include(f"trainer.school.{part}.urls"))
    for part in ("classes", "rosters", "assignments", "exams", "overview", "records")
]
urlpatterns += [path("classes/<int:class_id>/", include("trainer.school.teaching.urls"))]
