from django.urls import include, path
from django.views.generic import TemplateView

app_name = "trainer"
urlpatterns = [path("", TemplateView.as_view(template_name="home.html"), name="home")]
