"""What a dealer must know of each setting that changed, and the ways to ask it."""

from collections.abc import Callable, Iterator
from functools import partial

from tables.blackjack.house.routines import Routine
from tables.blackjack.moves import Action, Offer
from tables.blackjack.premiums import PREMIUMS

from . import conduct_questions as conduct
from . import hand_questions as hand
from . import plans
from .drawn import Draw, Point, WithNearCases
from .hand_questions import actions, insured, offered, paid, result
from .plain import CHIP_CHANGES, chip_question, chips_changed, setting_now
from .plans import Planner, against, either, standing, stiff
from .side_bet_questions import side_bet_points
from .step_questions import next_step
from .topics import is_moot
from .versions import Versions

# No hand shows the whole of these, so the setting itself is what must be asked.
_STATED_FIRST = ("smallest_chip", "bettors_per_spot", "double_for_less", "burn")
_BACKED = ("blackjack", "double", "split", "win")
_NEAR_A_DOUBLE = ("65", "74", "64", "82", "83", "T24", "236", "353", "T4")
_SHOES = {"burn": "new", "shuffler": "last", "burn_at_relief": "relief"}
_ROUTINES = {"burn": Routine.SHUFFLE, "shuffler": Routine.OPENING, "burn_at_relief": Routine.RELIEF}


def points_of(versions: Versions) -> list[Point]:
    """Empty for a change that is nothing to a dealer."""
    if is_moot(versions):
        return []
    plain = setting_now(versions)
    match versions.path:
        case ["side_bets", _]:
            return list(side_bet_points(versions))
        case ["chips"]:
            hows = (h for h in CHIP_CHANGES if chips_changed(versions.before, versions.after, h))
            return [Point([chip_question(versions, how)]) for how in hows]
        case ["procedure", "checklists", routine]:
            return list(conduct.routine_points(versions, Routine(routine), versions.before))
        case ["calls", _]:
            return [Point([conduct.reworded_call(versions)], plain)]
        case ["procedure", "floor_calls", _]:
            return [Point([conduct.floor_call(versions)], plain)]
        case ["procedure", "remedies", _] | ["procedure", "under_minimum" | "over_maximum"]:
            return [Point([conduct.remedy(versions)], plain)]
    draws = [*_on_pay(versions), *_on_play(versions), *_on_procedure(versions)]
    return [Point([plain, *draws] if versions.path[-1] in _STATED_FIRST else [*draws, plain])]


def _with_near(ask: Callable[[Planner], Draw], planner: Planner, near: Planner) -> Draw:
    return WithNearCases(ask(planner), ask(near))


def _actions(v: Versions, action: Action, planner: Planner, *near: str) -> Draw:
    """`near` are hands like it, of which some may take the action and some may not."""
    return _with_near(partial(actions, v, action=action), planner, standing(*near))


def _on_pay(v: Versions) -> Iterator[Draw]:
    name, insuring = v.path[-1], against("A", accepts=Offer.INSURANCE, blackjacks=1)
    results, steps = partial(result, v), partial(next_step, v)
    match name:
        case "blackjack_pays":
            yield paid(v, plans.natural, hand.BLACKJACK)
            yield paid(v, plans.natural, hand.BLACKJACK)
            yield paid(v, against("A", is_natural=True), hand.DECLINED)
        case "rounding" | "smallest_chip":
            yield paid(v, plans.natural, hand.BLACKJACK)
            yield paid(v, stiff("9", surrenders=True), hand.SURRENDERED)
            yield paid(v, plans.premium, hand.PREMIUM)
            if name == "smallest_chip":
                yield insured(v, insuring, is_paid=False)
        case "blackjack_takes":
            yield paid(v, plans.raised_against_blackjack, hand.TAKEN_BY_BLACKJACK)
        case "dealer_22":
            near = plans.dealer_ends_on("6T7", "4J9", "5K9", "6T4", "T9")
            yield _with_near(results, plans.dealer_22, near)
            yield paid(v, plans.double_against_22, hand.DOUBLE_RETURNED)
        case "blackjack_always_wins":
            both = against("AATK", is_natural=True, blackjacks=1)
            yield _with_near(results, both, against("AT", blackjacks=1))
            yield _with_near(steps, both, against("AT"))
        case "insurance":
            offers = partial(offered, v, offer=Offer.INSURANCE)
            yield _with_near(offers, against("A"), against("TK"))
            yield next_step(v, against("A"))
            if v.after.rules.insurance:
                yield insured(v, insuring, is_paid=False)
                yield insured(v, insuring, is_paid=True)
        case "insurance_limit":
            yield insured(v, insuring, is_paid=False)
        case "even_money" | "even_money_against_ten":
            ups = "A" if name == "even_money" else "TJQK"
            natural = against(ups, is_natural=True, accepts=Offer.EVEN_MONEY)
            near = either(against(ups), against("A9", is_natural=True))
            yield _with_near(partial(offered, v, offer=Offer.EVEN_MONEY), natural, near)
            yield next_step(v, natural)
            if getattr(v.after.rules, name):
                yield paid(v, natural, hand.EVEN_MONEY)
        case "bettors_per_spot" if v.before.rules.bettors_per_spot == 1:
            yield from (conduct.backers(v, kind) for kind in _BACKED)
        case "premiums_on":
            raised = either(plans.split_premium, plans.doubled_premium)
            yield _with_near(results, raised, either(plans.premium, plans.one_card_short))
            yield paid(v, plans.split_premium, hand.SPLIT_PREMIUM)
            yield paid(v, plans.doubled_premium, hand.PREMIUM)
        case _ if name in PREMIUMS:
            yield paid(v, plans.premium, hand.PREMIUM)
            if (name in v.before.rules.premiums) != (name in v.after.rules.premiums):
                yield _with_near(results, plans.premium, plans.one_card_short)
                if PREMIUMS[name].is_for_length:
                    hits = partial(actions, v, action=Action.HIT)
                    yield _with_near(hits, plans.premium, plans.one_card_short)


def _on_play(v: Versions) -> Iterator[Draw]:
    match v.path[-1]:
        case "dealer_hits_soft_17":
            yield conduct.dealer_draws(v)
        case "must_hit_11":
            yield _actions(v, Action.STAND, plans.low_total, "75", "T2", "A3", "93", "246")
        case "double_on":
            yield _actions(v, Action.DOUBLE, plans.double, *_NEAR_A_DOUBLE)
        case "double_cards":
            yield _actions(v, Action.DOUBLE, plans.late_double, *_NEAR_A_DOUBLE, "2233", "2225")
        case "double_for_less" if v.after.rules.double_for_less:
            yield paid(v, plans.double_for_less, hand.DOUBLE_WON)
        case "double_after_split":
            yield _actions(v, Action.DOUBLE, plans.double_after_split, *_NEAR_A_DOUBLE)
        case "max_split_hands":
            yield _actions(v, Action.SPLIT, plans.one_split_more, "88", "77", "99", "87", "89,87")
        case "split_by":
            yield _actions(v, Action.SPLIT, plans.split_tens, "KK", "TT", "JJ", "K9", "Q8", "J9")
        case "resplit_aces":
            yield actions(v, plans.resplit_aces, Action.SPLIT)
        case "hit_split_aces":
            yield _actions(v, Action.HIT, plans.hit_split_aces, "8T,84", "7K,7A", "9J,93")
        case "surrender" | "surrender_against_ace" as name:
            rules, ups = v.after.rules, "9TKA" if name == "surrender" else "A"
            near = either(stiff("TK"), standing("T24", "952", "637", "K23"))
            yield _with_near(partial(actions, v, action=Action.SURRENDER), stiff(ups), near)
            if "early" in (v.before.rules.surrender, rules.surrender):
                yield next_step(v, stiff(ups))
            if rules.surrender != "none" and (name == "surrender" or rules.surrender_against_ace):
                yield paid(v, stiff(ups, surrenders=True), hand.SURRENDERED)
                late = stiff(ups, surrenders=True, blackjacks=1)
                yield paid(v, late, hand.SURRENDERED_TO_BLACKJACK)


def _on_procedure(v: Versions) -> Iterator[Draw]:
    name = v.path[-1]
    match name:
        case "hole_card" | "peek_under":
            if name == "hole_card":
                yield next_step(v, against("56789T"), sees_hole_card=True)
            yield _with_near(partial(next_step, v), against("AATK"), against("A9"))
            if not v.after.rules.always_peeks:
                yield paid(v, plans.raised_against_blackjack, hand.TAKEN_BY_BLACKJACK)
        case "pay_order":
            yield hand.order(v, plans.winners_and_losers)
        case "surrender_signal":
            yield conduct.surrender_signal(v)
        case "mended_by":
            yield conduct.who_mends(v)
        case "shuffler" | "burn" | "burn_at_relief":
            # With no burn due, that question does not say that the shoe is new.
            if name != "burn" or v.after.burn:
                yield next_step(v, plans.from_a_shoe(_SHOES[name]))
            routine = _ROUTINES[name]
            # Otherwise the checklist has changes of its own, and is asked with those.
            if v.undone.checklist(routine) == v.before.checklist(routine):
                for point in conduct.routine_points(v, routine, v.undone):
                    yield from point.draws
