from django.urls import path

from . import views

urlpatterns = [
    path("verify/", views.verify, name="verify_shoe"),
    path("table/<int:table_id>/", views.shoes, name="shoes"),
    path("<int:number>/", views.shoe, name="shoe"),
    path("<int:number>/record/", views.download, name="shoe_record"),
]
