from django.urls import include, path

from .views import lobby, moves, table

app_name = "tables"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("history/", include("tables.history.urls")),
    path("shoes/", include("tables.shoes.urls")),
    path("refill/", lobby.refill, name="refill"),
    path("<int:table_id>/", table.page, name="table"),
    path("<int:table_id>/frame/", table.frame, name="frame"),
    path("<int:table_id>/sit/", moves.sit, name="sit"),
    path("<int:table_id>/leave/", moves.leave, name="leave"),
    path("<int:table_id>/bet/", moves.bet, name="bet"),
    path("<int:table_id>/take-back/", moves.take_back, name="take_back"),
    path("<int:table_id>/choose/", moves.choose, name="choose"),
]
