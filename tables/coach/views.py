"""The coach is asked for apart from the frames, so that it costs a move nothing."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tables.blackjack.moves import Act, Follow
from tables.coach import advice as coach
from tables.lib.amounts import display_amount
from tables.lib.signed_in import personal_page, user_id_of
from tables.lib.storage import reading
from tables.live.played import Played
from tables.live.state import TableState
from tables.odds.strategy import Decision
from tables.play.access import table_or_404
from tables.play.questions import move_name, offer_words
from tables.wallets.ledger import balance_of
from tables.wording.names import ACTIONS, FOLLOWINGS, card_text
from tables.wording.sentences import labelled
from tables.wording.story import spot_name


@personal_page
def advice(request: HttpRequest, table_id: int) -> HttpResponse:
    if not table_or_404(request, table_id).allows_coach:
        raise Http404
    user_id = user_id_of(request)
    with reading():
        state, balance = TableState.read(table_id), balance_of(user_id)
    context: dict[str, Any] = {}
    if state.played and not state.is_betting:
        if worths := coach.advise(state.played, user_id, balance):
            best = next(iter(worths))
            context |= {
                "window": state.table.window,
                "spot": best.spot,
                "turn": state.played.turn_of_spot(best.spot, best.bettor),
                "best": _label(best),
                "worths": [(move_name(move), worth) for move, worth in worths.items()],
            }
    elif state.table.last_round:
        last = Played.replay(state.table.last_round)
        mistakes = coach.review(last, user_id)
        has_several_spots = len(last.places_of(user_id)) > 1
        context |= {
            "reviewed": last.stored.pk,
            "is_reviewed": mistakes is not None,
            "mistakes": [_in_words(mistake, has_several_spots) for mistake in mistakes or ()],
            "cost": sum(mistake.cost for mistake in mistakes or ()),
        }
    return render(request, "tables/coach.html", context)


def _label(move: Decision) -> str:
    if isinstance(move, Act):
        return str(ACTIONS[move.action])
    if isinstance(move, Follow):
        return str(FOLLOWINGS[move.answer])
    _prompt, accept, decline = offer_words(move.offer)
    return accept if move.accept else decline


def _in_words(mistake: coach.CostlyChoice, names_spot: bool) -> str:
    chosen = _label(mistake.chosen)
    if mistake.chosen.amount is not None:
        chosen = f"{chosen} {display_amount(mistake.chosen.amount)}"
    sentence = _(
        "%(cards)s against %(up)s: %(chosen)s cost %(cost)s on average. Best: %(best)s."
    ) % {
        "cards": " ".join(map(card_text, mistake.cards)),
        "up": card_text(mistake.up_card),
        "chosen": chosen,
        "cost": display_amount(mistake.cost),
        "best": _label(mistake.best),
    }
    if names_spot:
        sentence = labelled(spot_name(mistake.chosen.spot), sentence)
    return (
        _("%(sentence)s (Time ran out.)") % {"sentence": sentence} if mistake.by_clock else sentence
    )
