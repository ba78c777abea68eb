from django.urls import path

from ..overview.exports import FORMATS
from . import class_views, dealer_views

_OF_A_CLASS = "classes/<int:class_id>/briefings"

urlpatterns = [
    path(f"{_OF_A_CLASS}/", class_views.briefings, name="briefings"),
    path(f"{_OF_A_CLASS}/preview/", class_views.preview, name="briefing_preview"),
    *(
        path(f"{_OF_A_CLASS}.{end}", class_views.export, {"ending": end}, f"export_briefings_{end}")
        for end in FORMATS
    ),
    path("briefings/<int:briefing_id>/", dealer_views.briefing, name="briefing"),
    path(
        "briefings/<int:briefing_id>/questions/", dealer_views.questions, name="briefing_questions"
    ),
    path("briefings/attempts/<int:attempt_id>/", dealer_views.result, name="briefing_result"),
]
