from django.urls import URLPattern

app_name = "houserules"
urlpatterns: list[URLPattern] = []
