"""Planning each round of a shift, from what the shift carries: its players and its shoe."""

from dataclasses import replace
from random import Random

from tables.blackjack.house.routines import Routine
from tables.blackjack.side_bets.deals import chances
from tables.houserules.analysis.analyses import strategy_of
from trainer.course.trainee import Trainee
from trainer.models import Shift
from trainer.models.shifts import WRITTEN
from trainer.seat.options import Crowd, Emphasis, Options
from trainer.seat.plan import PlannedRound
from trainer.seat.planning.arranging import Arranger
from trainer.seat.planning.exercises import plan_for
from trainer.seat.planning.regulars import NAMES, Regular, seat_players
from trainer.seat.planning.shoe import ShiftShoe, cut_down
from trainer.seat.routines import Routines, routines_for

from .weighting import choose_theme, weak_skills

# The key in `Shift.carried` of the class that an exercise was set for, to say who may read them.
SET_FOR = "set_for"
ROUNDS_TO_MEET_A_SHUFFLE = 5
# The key in `Shift.carried` of whether a shift with routines begins by relieving a dealer.
TAKES_OVER = "takes_over"


def prepare(shift: Shift, random: Random) -> None:
    """Fills `shift.carried`, and does anything slow, before the shift is saved."""
    options = Options.from_json(shift.options)
    _prepare_the_table(shift, options, random)
    if options.routines:
        shift.carried[TAKES_OVER] = _is_turn_to_take_over(shift)


def _is_turn_to_take_over(shift: Shift) -> bool:
    """A trainee's shifts open the table and take it over by turns, so any two have every routine.

    The first takes over where the house burns at relief, as its other shifts do.
    """
    own = Shift.objects.filter(user=shift.user_id, rule_set=shift.rule_set_id)
    earlier = own.filter(options__routines=True).count()
    return bool(earlier % 2) != shift.rule_version.house.procedure.burn_at_relief


def _prepare_the_table(shift: Shift, options: Options, random: Random) -> None:
    house = shift.rule_version.house
    regulars = seat_players(house, options.players, options.crowd, random)
    if shift.exercise:
        in_order = [replace(each, spot=spot).to_json() for spot, each in enumerate(regulars, 1)]
        shift.carried = {"regulars": in_order, WRITTEN: shift.exercise.rounds}
        if shift.exercise.school_class_id:
            shift.carried[SET_FOR] = shift.exercise.school_class_id
        return
    shift.carried = {"regulars": [each.to_json() for each in regulars], "incidents": {}}
    arranger = _arranger(shift, random)
    if options.incident_percent:
        two_players = replace(arranger, regulars=regulars[:2])
        shift.carried["incidents"] = dict.fromkeys(two_players.possible_incidents(), 0)
    is_for_weak_spots = Emphasis.WEAK_SPOTS in options.emphases
    if is_for_weak_spots or Emphasis.SIDE_BETS in options.emphases:
        # Counting a bet's deals is slow only the first time.
        for bet in house.rules.side_bets.values():
            chances(bet, house.rules)
    # Not the last round, so that the burn of the new shoe is met too.
    is_long = options.rounds >= ROUNDS_TO_MEET_A_SHUFFLE
    shift.carried |= {
        "incident_rounds": _incident_rounds(options, random),
        "weak": weak_skills(Trainee(shift.user_id, shift.rule_set)) if is_for_weak_spots else {},
        "shuffle_by": random.randrange(options.rounds // 2, options.rounds) if is_long else None,
        "shoe": None,
    }


def next_plan(shift: Shift, number: int, random: Random) -> PlannedRound:
    """Inside the write lock. It may change `shift.carried`, which the caller saves."""
    options = Options.from_json(shift.options)
    # Before the cards, which leave the shoe as it will be after the round.
    routines = _routines(shift, options, number, random) if options.routines else None
    plan = _cards_and_bets(shift, options, number, random)
    return replace(plan, automatic=options.automatic, routines=routines)


def _routines(shift: Shift, options: Options, number: int, random: Random) -> Routines:
    """Whoever opens the table is relieved, and whoever takes it over closes it."""
    carried, takes_over = shift.carried, shift.carried[TAKES_OVER]
    if number == 1:
        before = [Routine.RELIEF] if takes_over else [Routine.OPENING, Routine.SHUFFLE]
    else:
        before = [] if WRITTEN in carried or carried["shoe"] else [Routine.SHUFFLE]
    last = Routine.CLOSING if takes_over else Routine.RELIEF
    after = [last] if number == options.rounds else []
    return routines_for(shift.rule_version.house, random, before=before, after=after)


def _cards_and_bets(shift: Shift, options: Options, number: int, random: Random) -> PlannedRound:
    house, carried = shift.rule_version.house, shift.carried
    burns_at_relief = house.procedure.burn_at_relief
    takes_over = number == 1 and carried.get(TAKES_OVER, burns_at_relief)
    if WRITTEN in carried:
        return plan_for(house, carried[WRITTEN][number - 1], is_first=takes_over)
    if carried["shoe"]:
        shoe = ShiftShoe.from_json(carried["shoe"])
    else:
        shoe = ShiftShoe.shuffled(house, options.players, random)
    if takes_over:
        shoe = shoe.taken_over(random, burn=int(burns_at_relief))
    if number == carried["shuffle_by"]:
        shoe = shoe.ending_now(options.players - 1, random)
    theme = choose_theme(house, options.emphases, carried["weak"], random)
    has_incident = number in carried["incident_rounds"]
    plan, left = cut_down(*_arranger(shift, random).round(shoe, theme, has_incident=has_incident))
    if plan.planted:
        carried["incidents"][plan.planted.name] += 1
    carried["shoe"] = left and left.to_json()
    if left is None:
        carried["shuffle_by"] = None
    return plan


def names_at(shift: Shift) -> dict[int, str]:
    """What the felt calls the player at each spot."""
    return {regular.spot: str(NAMES[regular.name]) for regular in _regulars(shift)}


def _regulars(shift: Shift) -> list[Regular]:
    return [Regular.from_json(stored) for stored in shift.carried.get("regulars", ())]


def _arranger(shift: Shift, random: Random) -> Arranger:
    """The first call for a rule version may wait for its chart, so `prepare` makes that one."""
    regulars, version = _regulars(shift), shift.rule_version
    needs_chart = any(regular.style is Crowd.BY_THE_CHART for regular in regulars)
    chart = strategy_of(version) if needs_chart else None
    times_met = shift.carried["incidents"]
    least_met_first = sorted(times_met, key=lambda name: (times_met[name], random.random()))
    return Arranger(version.house, regulars, chart, random, least_met_first)


def _incident_rounds(options: Options, random: Random) -> list[int]:
    """Counted out, not left to chance, so that a short shift has its share too."""
    count = (options.rounds * options.incident_percent + random.randrange(100)) // 100
    return sorted(random.sample(range(1, options.rounds + 1), count))
