from django.urls import path

from .debrief import views

urlpatterns = [
    path("", views.debrief, name="debrief"),
    path("replay/<int:round>/<int:move>/", views.replay, name="shift_replay"),
]
