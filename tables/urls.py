from django.urls import include, path

from .move_limit import limited
from .views import coach, lobby, moves, private, table

app_name = "tables"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("listings/", lobby.listings, name="listings"),
    path("play/", limited(lobby.play_now), name="play_now"),
    path("private/", private.new, name="new_private"),
    path("join/<slug:invitation>/", private.join, name="join"),
    path("history/", include("tables.history.urls")),
    path("shoes/", include("tables.shoes.urls")),
    path("refill/", limited(lobby.refill), name="refill"),
    path("<int:table_id>/", table.page, name="table"),
    path("<int:table_id>/frame/", table.frame, name="frame"),
    path("<int:table_id>/story/", table.story, name="story"),
    path("<int:table_id>/coach/", coach.advice, name="coach"),
    path("<int:table_id>/sit/", limited(moves.sit), name="sit"),
    path("<int:table_id>/leave/", limited(moves.leave), name="leave"),
    path("<int:table_id>/sit-out/", limited(moves.sit_out), name="sit_out"),
    path("<int:table_id>/refill/", limited(moves.refill), name="table_refill"),
    path("<int:table_id>/close/", private.close, name="close"),
    path("<int:table_id>/bet/", limited(moves.bet), name="bet"),
    path("<int:table_id>/take-back/", limited(moves.take_back), name="take_back"),
    path("<int:table_id>/choose/", limited(moves.choose), name="choose"),
]
