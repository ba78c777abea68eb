from django.urls import path

from . import views

urlpatterns = [
    path("", views.history, name="history"),
    path("rounds.csv", views.as_csv, name="history_csv"),
    path("rounds.jsonl", views.as_written, name="history_written"),
    path("<int:number>/", views.replay, name="round"),
    path("<int:number>/steps/<int:step>/", views.frame, name="round_step"),
    path("<int:number>/round.jsonl", views.one_written, name="round_written"),
]
