from django.urls import path

from . import views

app_name = "trainer"
urlpatterns = [
    path("", views.home, name="home"),
    path("<int:rule_set_id>/<slug:skill>/", views.drill, name="drill"),
]
