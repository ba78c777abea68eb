from django.urls import path

from . import views

urlpatterns = [
    path("", views.history, name="history"),
    path("<int:number>/", views.replay, name="round"),
]
