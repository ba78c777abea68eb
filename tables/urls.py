from django.urls import include, path

from .coach import views
from .lobby import private_views
from .lobby import views as lobby
from .play import move_views, page_views
from .play.move_limit import limited

app_name = "tables"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("listings/", lobby.listings, name="listings"),
    path("play/", limited(lobby.play_now), name="play_now"),
    path("private/", private_views.new, name="new_private"),
    path("join/<slug:invitation>/", private_views.join, name="join"),
    path("history/", include("tables.history.urls")),
    path("shoes/", include("tables.shoes.urls")),
    path("refill/", limited(lobby.refill), name="refill"),
    path("<int:table_id>/", page_views.page, name="table"),
    path("<int:table_id>/frame/", page_views.frame, name="frame"),
    path("<int:table_id>/story/", page_views.story, name="story"),
    path("<int:table_id>/coach/", views.advice, name="coach"),
    path("<int:table_id>/sit/", move_views.sit, name="sit"),
    path("<int:table_id>/behind/", move_views.stand_behind, name="stand_behind"),
    path("<int:table_id>/leave/", move_views.leave, name="leave"),
    path("<int:table_id>/sit-out/", move_views.sit_out, name="sit_out"),
    path("<int:table_id>/refill/", move_views.refill, name="table_refill"),
    path("<int:table_id>/close/", private_views.close, name="close"),
    path("<int:table_id>/bet/", move_views.bet, name="bet"),
    path("<int:table_id>/take-back/", move_views.take_back, name="take_back"),
    path("<int:table_id>/choose/", move_views.choose, name="choose"),
]
