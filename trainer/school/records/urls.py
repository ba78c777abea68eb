from django.urls import include, path

from . import assessor_views, checklist_views, log_views

_OF_A_CHECKLIST = [
    path("", checklist_views.checklist, name="checklist"),
    path("new/", checklist_views.write, name="checklist_add"),
    path("reset/", checklist_views.reset, name="checklist_reset"),
    path("items/<slug:item>/", checklist_views.write, name="checklist_edit"),
    path("items/<slug:item>/arrange/", checklist_views.arrange, name="checklist_arrange"),
]
urlpatterns = [
    path("assessing/", assessor_views.assessing, name="assessing"),
    path("assessing/recorded/", assessor_views.assessed, name="assessed"),
    path("assessing/<int:enrolment_id>/", assessor_views.assess, name="assess"),
    path("classes/<int:class_id>/checklist/", include(_OF_A_CHECKLIST)),
    path("log/", log_views.log, name="log"),
]
