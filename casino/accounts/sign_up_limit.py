"""How many accounts one address may make. The count is in the database, for every worker."""

import math
from datetime import timedelta
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.accounts.models import SignUp
from tables.lib.locks import exclusively
from tables.lib.try_later import try_later

PERIOD = timedelta(hours=1)


def count_or_refuse(request: HttpRequest) -> HttpResponse | None:
    """Call it before the password is hashed, which is the cost that a flood would impose."""
    digest = salted_hmac("sign-up", _network_of(request), algorithm="sha256").hexdigest()
    with exclusively("sign-ups"):
        now = timezone.now()
        SignUp.objects.filter(made_at__lte=now - PERIOD).delete()
        newest_first = SignUp.objects.filter(address_digest=digest).order_by("-made_at")
        in_the_way = newest_first[settings.SIGN_UPS_PER_HOUR - 1 :].first()
        if in_the_way is None:
            SignUp.objects.create(address_digest=digest, made_at=now)
            return None
    seconds = math.ceil((in_the_way.made_at + PERIOD - now).total_seconds())
    minutes = math.ceil(seconds / 60)
    message = ngettext(
        "Too many accounts have been made from your network. Try again in %(minutes)s minute.",
        "Too many accounts have been made from your network. Try again in %(minutes)s minutes.",
        minutes,
    )
    return try_later(request, 429, seconds, _("Too many sign-ups"), message % {"minutes": minutes})


def _network_of(request: HttpRequest) -> str:
    given: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ip_address(given)
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
    return given
