"""Who may sign up."""

from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from casino.accounts.models import SiteSettings
from trainer.school.models import SchoolClass


def may_sign_up(destination: str) -> bool:
    is_closed = SiteSettings.objects.filter(is_sign_up_open=False).exists()
    return not is_closed or is_live_join_link(destination)


def is_live_join_link(url: str) -> bool:
    try:
        match = resolve(urlsplit(url).path)
    except (Resolver404, ValueError):
        return False
    joinable = SchoolClass.objects.filter(is_open_to_join=True, is_archived=False)
    return (
        match.view_name == "school:join"
        and joinable.filter(join_token=match.kwargs["token"]).exists()
    )
