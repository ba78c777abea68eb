from django.urls import path

from tables.play.move_limit import limited

from . import dealer_views, instructor_views

urlpatterns = [
    path("", instructor_views.home, name="class_tables"),
    path("<int:table_id>/", instructor_views.watch, name="class_watch"),
    path("<int:table_id>/news/", instructor_views.news, name="class_news"),
    path("<int:table_id>/pass/", instructor_views.pass_shoe, name="class_pass"),
    path("<int:table_id>/mode/", instructor_views.change_mode, name="class_mode"),
    path("<int:table_id>/close/", instructor_views.close, name="class_close"),
    path("<int:table_id>/deal/", dealer_views.page, name="class_deal"),
    path("<int:table_id>/deal/inputs/", limited(dealer_views.inputs), name="class_inputs"),
    path("<int:table_id>/deal/leave/", dealer_views.leave, name="class_leave"),
]
