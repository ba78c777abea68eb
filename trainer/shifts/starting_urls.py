from django.urls import path

from . import start_views

urlpatterns = [
    path("", start_views.seat, name="seat"),
    path("exercises/<int:exercise_id>/deal/", start_views.deal_exercise, name="deal_exercise"),
]
