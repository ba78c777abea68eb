from django.urls import path

from . import views

urlpatterns = [
    path("plans/", views.plans, name="plans"),
    path("plans/six-weeks/", views.preview, name="six_weeks"),
    path("plans/<int:plan_id>/", views.preview, name="plan"),
    path("plans/<int:plan_id>/rename/", views.rename, name="rename_plan"),
    path("plans/<int:plan_id>/anew/", views.save_anew, name="save_plan_anew"),
    path("plans/<int:plan_id>/delete/", views.delete, name="delete_plan"),
    path("classes/<int:class_id>/assignments/plan/", views.save, name="save_plan"),
]
