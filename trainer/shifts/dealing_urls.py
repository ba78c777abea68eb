from django.urls import path

from . import dealing_views

urlpatterns = [
    path("", dealing_views.page, name="shift"),
    path("inputs/", dealing_views.inputs, name="shift_inputs"),
    path("end/", dealing_views.end, name="shift_end"),
]
