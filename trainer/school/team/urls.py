from django.urls import path

from . import views

urlpatterns = [
    path("", views.team, name="team"),
    path("add/", views.add, name="team_add"),
    path("remove/", views.remove, name="team_remove"),
    path("hand-over/", views.hand_over, name="hand_over"),
]
