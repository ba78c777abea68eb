from django.urls import URLPattern, URLResolver, include, path

from .course.hands_free.views import hands_free
from .course.manual import views as manual
from .course.practice import views as practice
from .course.progress import views as progress
from .school.home.views import home
from .shifts import dealing_views, start_views
from .shifts.debrief import views as debrief
from .voice import views as voice

app_name = "trainer"
under_a_rule_set: list[URLPattern | URLResolver] = [
    path("", progress.course, name="course"),
    path("progress/", progress.progress, name="progress"),
    path("review/", practice.review, name="review"),
    path("mistakes/", practice.mistakes, name="mistakes"),
    path("", include("trainer.school.teaching.urls")),
    path("seat/", start_views.seat, name="seat"),
    path("seat/exercises/<int:exercise_id>/deal/", start_views.deal_exercise, name="deal_exercise"),
    path("manual/<int:lesson_id>/<slug:picture>/", manual.picture, name="lesson_picture"),
    path("<slug:skill>/", practice.drill, name="drill"),
    path("<slug:skill>/lesson/", practice.lesson, name="lesson"),
    path("<slug:skill>/hands-free/", hands_free, name="hands_free"),
    path("<slug:skill>/sprint/", practice.sprint, name="sprint"),
    path("<slug:skill>/sprint/<int:sprint_id>/", practice.sprinting, name="sprinting"),
]
under_a_shift = [
    path("", dealing_views.page, name="shift"),
    path("inputs/", dealing_views.inputs, name="shift_inputs"),
    path("end/", dealing_views.end, name="shift_end"),
    path("debrief/", debrief.debrief, name="debrief"),
    path("debrief/replay/<int:round>/<int:move>/", debrief.replay, name="shift_replay"),
]
urlpatterns = [
    path("", home, name="home"),
    path("<int:rule_set_id>/", include(under_a_rule_set)),
    path("hear/", voice.hear, name="hear"),
    path("class-tables/", include("trainer.classtables.urls")),
    path("shifts/<int:shift_id>/", include(under_a_shift)),
]
