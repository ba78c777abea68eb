from django.urls import path

from . import exercise_views, start_views

urlpatterns = [
    path("", start_views.seat, name="seat"),
    path("exercises/", exercise_views.exercises, name="exercises"),
    path("exercises/new/", exercise_views.write, name="new_exercise"),
    path("exercises/<int:exercise_id>/", exercise_views.write, name="edit_exercise"),
    path("exercises/<int:exercise_id>/deal/", start_views.deal_exercise, name="deal_exercise"),
    path("exercises/<int:exercise_id>/delete/", exercise_views.delete, name="delete_exercise"),
]
