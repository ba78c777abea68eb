"""The part of the table that is one viewer's own: their balance, and what they may do now."""

from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER, ActionChoice, FollowChoice
from tables.lib.amounts import display_amount
from tables.live.played import Place
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot
from tables.wording.sentences import list_text

from .narration import seating_note
from .questions import Question, question_of
from .results import last_bets, results_of


@dataclass(slots=True)
class Panel:
    """`mode` picks the controls: watching, resting, betting, short, ready, asked or waiting.

    `spots` are those that they may bet on, and `behind` their places at those that are others'.
    `backed` are their places in the round on the felt at spots that have since been given up.
    """

    mode: str
    prompt: str
    window: int
    spots: tuple[int, ...]
    behind: tuple[str, ...] = ()
    backed: tuple[str, ...] = ()
    turn: int = 0
    balance: Amount | None = None
    question: Question | None = None
    results: tuple[tuple[str, Amount], ...] = ()
    last_bets: str = ""
    # The number of the newest round on the felt that has a bet of theirs.
    staked_in: int | None = None
    has_hand_in_play: bool = False
    is_resting: bool = False
    has_shoe: bool = False
    note: str = ""


def mark_of(place: Place) -> str:
    """How a page names a spot, or a place behind one, in `data-spot`."""
    spot, bettor = place
    return str(spot) if bettor == OWNER else f"{spot}-{bettor}"


def panel_for(snapshot: Snapshot, user_id: int) -> Panel:
    behind = snapshot.places_of(user_id)
    spots = sorted([*snapshot.spots_of(user_id), *(spot for spot, _number in behind)])
    panel = Panel("waiting", "", snapshot.window, tuple(spots), tuple(map(mark_of, behind)))
    panel.balance = snapshot.balances.get(user_id)
    panel.is_resting = user_id in snapshot.resting
    panel.note = seating_note(snapshot, user_id)
    dealt = snapshot.dealt
    for shown in (dealt, snapshot.betting):
        if shown and user_id in shown.bettors.values():
            panel.staked_in = shown.number
    if dealt and dealt.view.is_over:
        lost = (p for p in dealt.places_of(user_id) if p[1] != OWNER and p[0] not in snapshot.seats)
        panel.backed = tuple(map(mark_of, lost))
        key = "results", get_language(), user_id
        panel.results = dealt.once(key, lambda: tuple(results_of(dealt, user_id)))
    if user_id == snapshot.dealer:
        panel.mode, panel.prompt, panel.has_shoe = "watching", _("You deal the next round."), True
    elif not panel.spots:
        panel.mode, panel.prompt = "watching", _watching_prompt(snapshot)
    elif dealt is None or dealt.view.is_over:
        _betting(panel, snapshot, user_id)
    else:
        _playing(panel, snapshot, dealt, user_id)
    if panel.is_resting and panel.mode != "asked":
        panel.mode, panel.prompt = "resting", _("You are sitting out.")
    return panel


def _watching_prompt(snapshot: Snapshot) -> str:
    if snapshot.is_shut:
        return _("Play has ended at this table.")
    if not snapshot.is_open:
        return _("This table takes no new players.")
    if any(map(snapshot.has_room_behind, snapshot.seats)):
        if snapshot.is_full:
            return _("Every spot is taken, but you can bet behind one.")
        return _("You are watching. Take a free spot, or bet behind a player.")
    if snapshot.is_full:
        return _("You are watching. Every spot is taken.")
    return _("You are watching. Take a free spot to play.")


def _betting(panel: Panel, snapshot: Snapshot, user_id: int) -> None:
    panel.turn = snapshot.betting_turns.get(user_id, 0)
    minimum = snapshot.house.limits.least
    dealer = {"name": snapshot.dealer_name}
    if awaited := [place[0] for place in snapshot.waiting if snapshot.backers[place] == user_id]:
        owner = {"name": snapshot.names[snapshot.seats[awaited[0]]]}
        panel.mode, panel.prompt = "ready", _("Your bet goes down when %(name)s bets.") % owner
    elif user_id in snapshot.ready and snapshot.is_dealt_by_hand:
        panel.mode = "ready"
        panel.prompt = _("Your bet is in. Waiting for %(name)s to close the bets.") % dealer
    elif user_id in snapshot.ready:
        panel.mode, panel.prompt = "ready", _("Your bet is in. Waiting for the others.")
    elif snapshot.balances[user_id] < minimum:
        panel.mode = "short"
        panel.prompt = _("You need %(minimum)s to bet here.") % {"minimum": display_amount(minimum)}
    elif not snapshot.are_bets_open:
        panel.prompt = _("Waiting for %(name)s to open the bets.") % dealer
    else:
        panel.mode, panel.prompt = "betting", _("Tap chips to build your bet.")
        if dealt := snapshot.dealt:
            panel.last_bets = dealt.once(("bets", user_id), lambda: last_bets(dealt, user_id))


def _playing(panel: Panel, snapshot: Snapshot, dealt: ShownRound, user_id: int) -> None:
    choices = dealt.view.choices
    own, spots = dealt.places_of(user_id), {spot.number: spot for spot in dealt.view.spots}
    panel.has_hand_in_play = any(spots[at].staked_by(spots[at].bettor(who)) for at, who in own)
    choice = next((c for c in choices if (c.spot, c.bettor) in own), None)
    if choice is not None:
        panel.mode, panel.turn = "asked", dealt.turns[choice.spot, choice.bettor]
        panel.prompt, panel.question = question_of(dealt, choice, snapshot.balances[user_id])
    elif not own:
        panel.prompt = _("You can bet when this round is over.")
    elif not choices:
        panel.prompt = _("%(name)s is dealing.") % {"name": snapshot.dealer_name}
    elif isinstance(choices[0], ActionChoice):
        name = snapshot.names[dealt.owners[choices[0].spot]]
        panel.prompt = _("Waiting for %(name)s.") % {"name": name}
    elif isinstance(choices[0], FollowChoice):
        names = list_text(snapshot.names[dealt.bettors[c.spot, c.bettor]] for c in choices)
        panel.prompt = _("Waiting for %(name)s.") % {"name": names}
    else:
        panel.prompt = _("Waiting for the others to answer.")
