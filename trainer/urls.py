from django.urls import URLPattern, URLResolver, include, path

from .course.practice import views as practice
from .course.progress import views as progress

app_name = "trainer"
under_a_rule_set: list[URLPattern | URLResolver] = [
    path("", progress.course, name="course"),
    path("progress/", progress.progress, name="progress"),
    path("review/", practice.review, name="review"),
    path("mistakes/", practice.mistakes, name="mistakes"),
    path("", include("trainer.school.teaching.urls")),
    path("seat/", include("trainer.shifts.starting_urls")),
    path("<slug:skill>/", practice.drill, name="drill"),
    path("<slug:skill>/lesson/", practice.lesson, name="lesson"),
    path("<slug:skill>/sprint/", practice.sprint, name="sprint"),
    path("<slug:skill>/sprint/<int:sprint_id>/", practice.sprinting, name="sprinting"),
]
urlpatterns = [
    path("", progress.home, name="home"),
    path("<int:rule_set_id>/", include(under_a_rule_set)),
    path("class-tables/", include("trainer.classtables.urls")),
    path("shifts/<int:shift_id>/", include("trainer.shifts.dealing_urls")),
    path("shifts/<int:shift_id>/debrief/", include("trainer.shifts.debrief_urls")),
]
