from django.urls import path

from . import downloads, views

urlpatterns = [
    path("", views.history, name="history"),
    path("rounds.csv", downloads.as_csv, name="history_csv"),
    path("rounds.jsonl", downloads.as_written, name="history_written"),
    path("<int:number>/", views.replay, name="round"),
    path("<int:number>/steps/<int:step>/", views.frame, name="round_step"),
    path("<int:number>/round.jsonl", downloads.one_written, name="round_written"),
]
