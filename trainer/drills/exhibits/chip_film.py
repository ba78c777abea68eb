"""A dealer's hands at work on chips: cutting down, proving, and sizing into a bet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.house.cage import by_colour
from tables.blackjack.house.chips import FULL_STACK, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import Payment
from tables.blackjack.house.working import stake_of
from tables.felt.timeline import Timed, in_runs
from trainer.dealing.currency import money, unbroken_piles, with_money
from trainer.dealing.notation import Stack

from .basic import Listed, Picture

# As many piles as a phone has room for, side by side.
MOST_PLACES = 7
# A dealer brings more chips than the bet needs, and lets the bet measure them.
_SPARE = 3
_READING_MILLISECONDS = 3200


class Lying(NamedTuple):
    """What stands in one place, and how it got there.

    It has `slid` so many places to the right, off the top of a pile, or has come from the tray.
    The `spare` chips on top of it are on their way back there.
    """

    piles: Stack = ()
    slid: int = 0
    is_from_tray: bool = False
    spare: Stack = ()
    is_spread: bool = False

    @property
    def faces(self) -> list[int]:
        return [pile.value for pile in self.piles for _chip in range(pile.chips)]


class Place(NamedTuple):
    lying: Lying = Lying()
    note: str = ""


class Step(NamedTuple):
    caption: str
    places: tuple[Place, ...]
    milliseconds: int = _READING_MILLISECONDS


@dataclass(frozen=True)
class ChipFilm(Picture):
    """It plays as a round's film does. A folded one waits behind its title, and is not printed."""

    template = "chip_film"
    title: str
    stills: Sequence[Step]
    is_folded: bool = False

    @property
    def tracks(self) -> Iterator[tuple[list[Timed[Lying]], list[Timed[str]]]]:
        """Each place through the film: its chips, and its notes."""
        for places in zip(*(still.places for still in self.stills), strict=True):
            lying = in_runs(place.lying for place in places)
            notes = in_runs(place.note for place in places)
            yield [shot for shot in lying if shot.item.piles], [one for one in notes if one.item]

    def text(self, house: House) -> str:
        steps = Listed([still.caption for still in self.stills], is_numbered=True)
        return f"{self.title}\n{steps.text(house)}"


class _Stage:
    """A row of places, and the steps that have been taken on it."""

    def __init__(self, places: int) -> None:
        self.places = [Place()] * places
        self.steps: list[Step] = []

    def put(self, place: int, lying: Lying) -> None:
        self.places[place] = self.places[place]._replace(lying=lying)

    def note(self, place: int, note: str) -> None:
        self.places[place] = self.places[place]._replace(note=note)

    def step(self, caption: str) -> None:
        self.steps.append(Step(caption, tuple(self.places)))


def _height(piles: Sequence[Pile]) -> int:
    return sum(pile.chips for pile in piles)


def _cut(pile: Pile) -> list[Pile]:
    full, odd = divmod(pile.chips, cut_of(pile.value))
    return [Pile(pile.value, cut_of(pile.value))] * full + [Pile(pile.value, odd)] * bool(odd)


def cutting_down(house: House, piles: Stack, ending: str, is_from_tray: bool) -> list[ChipFilm]:
    """Chips are cut into piles and proved. There is no film of too many, or of only one.

    `ending` has a blank for their `amount`.
    """
    colours = by_colour(piles)
    if _height(colours) < 2 or max(pile.chips for pile in colours) > FULL_STACK:
        return []
    cuts = [_cut(pile) for pile in colours]
    if sum(map(len, cuts)) > MOST_PLACES:
        return []
    stage = _Stage(sum(map(len, cuts)))
    firsts = [sum(map(len, cuts[:number])) for number in range(len(cuts))]
    if is_from_tray:
        for first, pile in zip(firsts, colours, strict=True):
            stage.put(first, Lying((pile,), is_from_tray=True))
        stage.step(_("Take the chips from the tray, each colour apart and the highest first."))
    else:
        stage.put(0, Lying(colours))
        stage.step(_("To be sure of a stack, cut it down."))
        _break_down(stage, colours, firsts)
    to_cut = [(first, cut) for first, cut in zip(firsts, cuts, strict=True) if cut[1:]]
    for number, (first, cut) in enumerate(to_cut):
        _cut_colour(house, stage, first, cut, is_slowly=number == 0 and len(cut) > 2)
    _prove(stage, firsts, cuts)
    for place, pile in enumerate(pile for cut in cuts for pile in cut):
        stage.note(place, money(house, pile.amount))
    stage.step(with_money(house, ending, amount=stake_of(colours)))
    return [ChipFilm(_("Cutting down and proving") if to_cut else _("Proving"), stage.steps)]


def _break_down(stage: _Stage, colours: Stack, places: Sequence[int]) -> None:
    """Of a stack that stands in the first place."""
    if len(colours) == 1:
        return
    for place, pile in zip(places, colours, strict=True):
        stage.put(place, Lying((pile,), slid=place))
    stage.step(_("Set each colour apart, the highest first."))


def _cut_colour(
    house: House, stage: _Stage, first: int, cut: Sequence[Pile], is_slowly: bool
) -> None:
    told = {"value": money(house, cut[0].value), "count": cut[0].chips}
    stage.put(first, Lying((cut[0],)))
    if is_slowly:
        stage.put(first + 1, Lying(by_colour(cut[1:]), slid=1))
        sentence = _("Chips of %(value)s go %(count)s to a pile. Lift off all but %(count)s.")
        stage.step(sentence % told)
    # The pile from which the others now come.
    source = int(is_slowly)
    for slid, pile in enumerate(cut[source:]):
        stage.put(first + source + slid, Lying((pile,), slid=slid))
    if is_slowly:
        stage.step(_("Size into that pile, again and again, so that each is as tall as the last."))
    else:
        stage.step(_("Cut the chips of %(value)s into piles of %(count)s.") % told)


def _prove(stage: _Stage, firsts: Sequence[int], cuts: Sequence[Sequence[Pile]]) -> None:
    for first, cut in zip(firsts, cuts, strict=True):
        last_full = max(cut.count(cut[0]) - 1, 0)
        for place, pile in enumerate(cut[last_full:], first + last_full):
            stage.put(place, Lying((pile,), is_spread=True))
    if any(cut.count(cut[0]) > 1 for cut in cuts):
        stage.step(_("Prove it: spread the last full pile and any odd chips. The others match."))
    else:
        stage.step(_("Prove it: spread the chips, so that each one can be seen."))


def sizing_in(house: House, payment: Payment) -> list[ChipFilm]:
    """Each colour of the bet gets its match beside it. There is no film of too many chips."""
    bet, times, rest = payment
    width = 1 + times
    matched = len(bet) * width
    # The rest stands in one stack only where its colours have no room apart.
    beside: list[Stack] = (
        [(pile,) for pile in rest] if matched + len(rest) <= MOST_PLACES else [rest]
    )
    places = matched + len(beside)
    if places > MOST_PLACES or max(_height(bet) + _SPARE, _height(rest)) > FULL_STACK:
        return []
    stage, firsts = _Stage(places), range(0, matched, width)
    stage.put(0, Lying(bet))
    stage.note(0, pgettext("a stake", "Bet"))
    opening = _("The bet is %(bet)s, and it wins %(amount)s.")
    stage.step(with_money(house, opening, bet=stake_of(bet), amount=stake_of(payment.chips)))
    for first in firsts:
        stage.note(first, pgettext("a stake", "Bet"))
    _break_down(stage, bet, firsts)
    for first, pile in zip(firsts, bet, strict=True):
        stage.put(first + 1, Lying((Pile(pile.value, pile.chips + _SPARE),), is_from_tray=True))
    stage.step(_("Bring a taller stack of the same colour, and push it up against the bet."))
    for first, pile in zip(firsts, bet, strict=True):
        stage.put(first + 1, Lying((pile,), spare=(Pile(pile.value, _SPARE),)))
    stage.step(_("Size in: draw a finger across the top of the bet, and take back what is higher."))
    if times > 1:
        for first, pile in zip(firsts, bet, strict=True):
            stage.put(first + 2, Lying((pile,), is_from_tray=True))
        stage.step(_("Size in a second time."))
    if rest:
        for place, piles in enumerate(beside, matched):
            stage.put(place, Lying(piles, is_from_tray=True))
        told = {"amount": money(house, stake_of(rest)), "chips": unbroken_piles(house, rest)}
        stage.step(_("Set the other %(amount)s beside it: %(chips)s.") % told)
    for place, (lying, note) in enumerate(stage.places):
        stage.note(place, note or money(house, stake_of(lying.piles)))
    ending = _("That is %(amount)s. Equal heights prove it to the player and the camera.")
    stage.step(with_money(house, ending, amount=stake_of(payment.chips)))
    return [ChipFilm(_("Sizing in"), stage.steps)]


def film_of(house: House, payment: Payment) -> list[ChipFilm]:
    if payment.times:
        return sizing_in(house, payment)
    ending = _("That is %(amount)s. Set it beside the bet.")
    return cutting_down(house, payment.chips, ending, is_from_tray=True)
