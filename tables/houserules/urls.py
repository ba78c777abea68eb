from django.urls import path

from . import views

app_name = "houserules"
urlpatterns = [
    path("", views.rule_set_list, name="list"),
    path("new/", views.create, name="create"),
    path("<int:pk>/", views.edit, name="edit"),
    path("<int:pk>/versions/", views.versions, name="versions"),
]
