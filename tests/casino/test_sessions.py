"""Each request reads its session and user afresh, whichever process changed them."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import User


@pytest.mark.parametrize(
    "change",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="another"),
    ],
    ids=["signed out", "expired", "deactivated", "new password"],
)
def test_a_session_ends_with_the_next_request(sign_in, alice, change):
    client, url = sign_in(alice), reverse("accounts:reader")
    assert client.get(url).text == f"{alice.pk} player"
    change()
    assert client.get(url).text == ""
