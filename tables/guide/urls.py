from django.urls import path

from . import views

app_name = "guide"
urlpatterns = [
    path("", views.home, name="home"),
    path("<int:pk>/", views.rule_set, name="rule_set"),
    path("version/<int:pk>/", views.version, name="version"),
]
