"""A table's page, and the parts of it that its script asks for again."""

from math import gcd
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.rules import SPOTS
from tables.felt.felt import place_class
from tables.felt.printing import Printing, letters_for
from tables.lib.public_links import is_unreachable, public_url
from tables.lib.signed_in import personal_page, user_id_of
from tables.live.places import seating
from tables.live.places.unseated import IDLE_MINUTES, IDLE_ROUNDS
from tables.live.recovery.safe_reading import snapshot_of
from tables.live.signals import guest_came
from tables.live.snapshot import Snapshot
from tables.models import Table
from tables.play import frames
from tables.play.forms import bet_field_name
from tables.play.narration import lines_of
from tables.wording.meanings import terms_of
from tables.wording.names import wager_name
from tables.wording.rules import house_lines

from .access import check_access, table_or_404


@personal_page
def page(request: HttpRequest, table_id: int) -> HttpResponse:
    table = table_or_404(request, table_id)
    if table.host_id is not None:
        guest_came.send(Table, table_id=table_id, user_id=user_id_of(request))
    snapshot = snapshot_of(table_id)
    if snapshot.dealer == user_id_of(request):
        return redirect(settings.DEALER_PAGE, table_id)
    context = {
        "table": table,
        "idle": {"rounds": IDLE_ROUNDS, "resting": seating.RESTING_ROUNDS, "minutes": IDLE_MINUTES},
        "story": _story(snapshot),
        **invitation_to(request, table),
        **_fittings(snapshot),
        **frames.still_parts(snapshot, user_id_of(request)),
    }
    return render(request, "tables/table.html", context)


@personal_page
def frame(request: HttpRequest, table_id: int) -> HttpResponse:
    """For a screen whose socket is down."""
    check_access(request, table_id)
    return HttpResponse(frames.frame(snapshot_of(table_id), user_id_of(request)))


@personal_page
def story(request: HttpRequest, table_id: int) -> HttpResponse:
    """For a screen that has missed some frames of the round on the felt."""
    check_access(request, table_id)
    snapshot = snapshot_of(table_id)
    # It has the totals that a dealer must work out.
    if snapshot.dealt is None or snapshot.dealer == user_id_of(request):
        return JsonResponse({})
    return JsonResponse({snapshot.dealt.number: _story(snapshot)})


def _story(snapshot: Snapshot) -> list[str]:
    dealt = snapshot.dealt
    return [line.text for line in lines_of(dealt, snapshot.names)] if dealt else []


def invitation_to(request: HttpRequest, table: Table) -> dict[str, Any]:
    if not (table.invitation and table.is_open):
        return {}
    url = public_url(request, reverse("tables:join", args=[table.invitation]))
    return {"invitation_url": url, "is_local_address": is_unreachable(request)}


def _rack(house: House) -> list[Amount]:
    """The chips that are any use for a bet. Side bets need not follow the step."""
    values = [value for value in house.chips.values if value <= house.limits.most]
    step = gcd(house.bet_step, *(house.usual_side_stakes(b).step for b in house.side_bet_limits))
    on_step = [value for value in values if value % step == 0]
    return on_step if step in on_step else values


def _fittings(snapshot: Snapshot) -> dict[str, Any]:
    """What changes only with the rules, and so stays out of the frames."""
    house = snapshot.house
    letters = letters_for(house.rules)
    return {
        "snapshot": snapshot,
        "house": house,
        "printing": Printing.of(house),
        "rule_lines": house_lines(house).values(),
        "terms": terms_of(house.rules),
        "rack": _rack(house),
        "bet_fields": {
            spot: [
                (bet_field_name(spot), "", "", "", house.limits.most),
                *(
                    (
                        bet_field_name(spot, name),
                        wager_name(house.rules, name),
                        letters.get(name, ""),
                        place_class(name, house.rules),
                        limits.most,
                    )
                    for name, limits in house.side_bet_limits.items()
                ),
            ]
            for spot in SPOTS
        },
    }
