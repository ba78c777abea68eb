from django.urls import path

from . import token_views, views

urlpatterns = [
    path("feed.json", views.feed, {"as_csv": False}, name="feed_json"),
    path("feed.csv", views.feed, {"as_csv": True}, name="feed_csv"),
    path("feed/", token_views.manage, name="feed_tokens"),
    path("feed/<int:token_id>/revoke/", token_views.revoke, name="revoke_feed_token"),
]
