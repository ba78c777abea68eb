"""Written rounds as exercises. They are always dealt under the house's rules."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tables.blackjack.cards import ACE
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import written
from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet
from tables.blackjack.reading import at, mapping
from tables.blackjack.round import Round
from tables.wording.problems import explain_in_file
from tables.wording.sentences import list_text
from trainer.dealing.notation import Json

from ..places import Place, place_of
from ..plan import PlannedRound


class UnfitError(Exception):
    """A round that cannot be dealt at this house. Its text says where and why."""


def checked(house: House, record: object, line: int) -> Json:
    """The round as it is stored: with rules of its own only if it came with them."""
    round, own = settled(house, record, line)
    stored = {key: value for key, value in transcribe(round).items() if key != "rules"}
    return {"rules": transcribe(own).get("rules", {}), **stored} if own else stored


def fault_in(house: House, rounds: list[Json]) -> str:
    """Why a stored exercise cannot be dealt since the rules changed, or nothing if it can."""
    try:
        for line, record in enumerate(rounds, 1):
            settled(house, record, line)
    except UnfitError as error:
        return str(error)
    return ""


def plan_for(house: House, record: Json, *, is_first: bool = False) -> PlannedRound:
    """A written round says nothing of conduct, so the house's own is added."""
    round, _own = settled(house, record, 1)
    stakes = {}
    for bet in (move for move in round.log if isinstance(move, Bet)):
        stakes[Place(bet.spot, bettor=bet.bettor)] = house.chips.stack(bet.amount)
        for name, amount in bet.side_bets.items():
            stakes[place_of(bet.spot, name, bettor=bet.bettor)] = house.chips.stack(amount)
    plan = PlannedRound(round.shoe.cards, stakes).as_played(round)
    if house.shuffler == "continuous":
        plan = replace(plan, cut=0, is_continuous=True)
    if is_first and house.procedure.burn_at_relief:
        # A burnt card is never seen, so any will do.
        plan = replace(plan, cards=(ACE, *plan.cards), burn=1, is_taken_over=True)
    return plan


def settled(house: House, record: object, line: int) -> tuple[Round, Round | None]:
    """Under the house's rules, and under its own if it has any. The two must agree."""
    try:
        given = mapping(record)
        own = written.settle(given) if given.get("rules") is not None else None
        round = written.settle({**given, "rules": house.rules.to_mapping()})
        for bet in (move for move in round.log if isinstance(move, Bet)):
            with at("spots", bet.spot, *(("behind", bet.bettor) if bet.bettor else ())):
                house.check_bet(bet)
    except BlackjackError as error:
        raise UnfitError(explain_in_file(error, line)) from None
    if own and written.result_of(own) != written.result_of(round):
        theirs, ours = own.rules.to_mapping(), house.rules.to_mapping()
        keys = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
        message = _(
            "line %(number)s: This round has rules of its own, and ends differently under this"
            " house’s. They differ in %(settings)s. Remove its “rules” to use the house’s."
        )
        raise UnfitError(message % {"number": line, "settings": list_text(keys)})
    return round, own
