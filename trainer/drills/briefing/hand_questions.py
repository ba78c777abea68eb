"""The skills' questions on a scene. Each answer is read off the round under its version."""

from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import NamedTuple

from tables.blackjack.cards import Card, format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, share_of, stake_of
from tables.blackjack.money import EVENS, HALF, Odds, format_amount
from tables.blackjack.moves import Action, Offer
from tables.blackjack.round import Round
from tables.blackjack.steps import OpenOffer, Outcome, Settlement, Wager
from trainer.dealing.notation import Json, write_piles
from trainer.dealing.rounding import rounding_of

from ..course import all_skills
from ..rounds import write_round
from ..skills.cards.hand_actions import NOT_ASKED
from ..skills.cards.results import Ending, result_of
from ..skills.cards.turns import turns_of
from ..skills.payouts.payout_skill import PayoutSkill
from ..skills.payouts.spot import PlayedSpot
from .drawn import LAPSED, Draw, Drawn
from .plain import NO, OFFER, YES
from .plans import Planner
from .scenes import Scene, any_bet, with_a_neighbour
from .versions import Versions


def stage(
    versions: Versions,
    planner: Planner,
    random: Random,
    odds: Odds = EVENS,
    *,
    has_neighbour: bool = False,
) -> Scene | None:
    plan = planner(versions, random)
    bet = plan and any_bet(versions, odds, random)
    if not (plan and bet):
        return None
    return Scene.of(
        versions, with_a_neighbour(versions, plan) if has_neighbour else plan, bet, random
    )


def points_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(sorted(card.points for card in cards))


def _as_played(round: Round) -> Hashable:
    """Equal for two rounds if the first spot came to the same cards and stakes in both."""
    return tuple(
        (hand.cards, hand.stake, hand.surrendered, hand.stakes[0].took_even_money)
        for hand in round.spot(1).hands
    )


def _elsewhere(
    versions: Versions, scene: Scene, round: Round, answer: Callable[[Round], Json]
) -> tuple[Json, Json]:
    """A question's `was` and `undone`."""
    was, undone = (
        answer(other) if _as_played(other) == _as_played(round) else None
        for other in map(scene.play, (versions.old, versions.undone))
    )
    return was, undone


def actions(versions: Versions, planner: Planner, action: Action) -> Draw:
    """At the first turn where this change tells, or else at the last one that is asked."""

    def allowed(house: House, round: Round) -> dict[Hashable, list[str]]:
        return {
            (turn.place, *((hand.cards, hand.doubled) for hand in turn.spot.hands)): (
                [*map(str, turn.actions)] or [NOT_ASKED]
            )
            for turn in turns_of(house, round)
        }

    def draw(random: Random) -> Drawn | None:
        scene = stage(versions, planner, random)
        if scene is None:
            return None
        round = scene.play(versions.after)
        now, turns = allowed(versions.after, round), list(turns_of(versions.after, round))
        was, undone = (allowed(each, scene.play(each)) for each in (versions.old, versions.undone))
        moments = [(place, at) for place, at in enumerate(now) if at in undone]
        telling = [(place, at) for place, at in moments if undone[at] != now[at]]
        asked = [(place, at) for place, at in moments if turns[place].actions]
        if not (telling or asked):
            return None
        place, at = telling[0] if telling else asked[-1]
        turn, key = turns[place], now[at]
        ranks = "".join(sorted(card.rank for card in turn.hand.cards))
        held = ranks if versions.path == ("split_by",) else points_of(turn.hand.cards)
        gist = held, len(turn.spot.hands), round.up_card.is_ace
        given = {"round": write_round(round), "turn": place}
        return Drawn(
            "hand-actions", "two_cards", given, key, was.get(at), undone[at], gist, action in key
        )

    return draw


def result(versions: Versions, planner: Planner) -> Draw:
    def answer(round: Round) -> str:
        return str(result_of(round.spot(1).hands[0]))

    def draw(random: Random) -> Drawn | None:
        scene = stage(versions, planner, random, has_neighbour=True)
        round = scene and scene.play(versions.after)
        if not (scene and round and _is_finished(round)):
            return None
        key, (was, undone) = answer(round), _elsewhere(versions, scene, round, answer)
        gist = points_of(round.spot(1).hands[0].cards), points_of(round.dealer)
        given = {"round": write_round(round)}
        drawn = Drawn("hand-result", "clear", given, key, was, undone, gist, key)
        if was == Ending.PREMIUM and not versions.after.rules.premiums:
            return drawn._replace(was=LAPSED, lapsed=was)
        return drawn

    return draw


def offered(versions: Versions, planner: Planner, offer: Offer) -> Draw:
    def draw(random: Random) -> Drawn | None:
        scene = stage(versions, planner, random)
        if scene is None:
            return None
        rounds = [*map(scene.play, (versions.after, versions.old, versions.undone))]
        key, was, undone = (YES if OpenOffer(offer) in round.log else NO for round in rounds)
        hand, up_card = rounds[0].spot(1).first_two, rounds[0].up_card
        given = {"round": write_round(rounds[0]), "offer": str(offer)}
        gist = str(offer), points_of(hand), up_card.rank
        return Drawn(OFFER, OFFER, given, key, was, undone, gist, key)

    return draw


def order(versions: Versions, planner: Planner) -> Draw:
    skill, kind = all_skills()["dealing-order"], "settle"

    def draw(random: Random) -> Drawn | None:
        scene = stage(versions, planner, random)
        if scene is None:
            return None
        rounds = [*map(scene.play, (versions.after, versions.old, versions.undone))]
        key, was, undone = (
            [f"{step.spot}.{step.hand}" for step in round.settlements] for round in rounds
        )
        gist = tuple(spot.hands[0].outcome for spot in rounds[0].spots)
        given = {"round": write_round(rounds[0])}
        return Drawn(skill.name, kind, given, key, was, undone, gist, tuple(key))

    return draw


class Payout(NamedTuple):
    """A kind of question on a `PlayedSpot`. Its words are true of a round that `fits`."""

    skill: str
    kind: str
    fits: Callable[[Round], bool]


def _outcome(round: Round) -> str | None:
    return round.spot(1).hands[0].outcome


def _is_finished(round: Round) -> bool:
    """At a table of one spot, a dealer with no hole card may never take a second."""
    return len(round.dealer) > 1


def _is_raised(round: Round) -> bool:
    return any(hand.doubled or hand.is_split for hand in round.spot(1).hands)


def _is_a_live_double(round: Round) -> bool:
    return round.spot(1).hands[0].doubled and _outcome(round) in (Outcome.WIN, Outcome.PUSH)


BLACKJACK = Payout("blackjack-payout", "two_colours", lambda r: _outcome(r) == Outcome.BLACKJACK)
EVEN_MONEY = Payout("even-money", "taken_mixed", lambda r: _outcome(r) == Outcome.EVEN_MONEY)
DECLINED = Payout("even-money", "declined_mixed", lambda r: OpenOffer(Offer.EVEN_MONEY) in r.log)
SURRENDERED = Payout("surrender", "mixed", lambda r: _outcome(r) == Outcome.SURRENDER)
SURRENDERED_TO_BLACKJACK = Payout(
    "surrender",
    "blackjack_taken",
    lambda round: round.dealer_has_blackjack and round.spot(1).hands[0].surrendered,
)
TAKEN_BY_BLACKJACK = Payout("doubles-splits", "dealer_blackjack", _is_raised)
DOUBLE_WON = Payout("doubles-splits", "double_for_less", _is_a_live_double)
DOUBLE_RETURNED = Payout("doubles-splits", "dealer_22", _is_a_live_double)
PREMIUM = Payout("premium-hands", "mixed", _is_finished)
SPLIT_PREMIUM = Payout("premium-hands", "split", lambda r: _is_finished(r) and _is_raised(r))


def _odds_in(versions: Versions, payout: Payout, random: Random) -> Odds:
    rules = versions.after.rules
    if payout.skill == PREMIUM.skill and (paid := rules.payable_premiums):
        return paid.get(versions.path[0]) or random.choice(list(paid.values()))
    if payout.skill == SURRENDERED.skill:
        return HALF
    return rules.blackjack_pays if payout in (BLACKJACK, DECLINED) else EVENS


def paid(versions: Versions, planner: Planner, payout: Payout) -> Draw:
    after, skill = versions.after, all_skills()[payout.skill]
    assert isinstance(skill, PayoutSkill)
    share: Share = skill.share(payout.kind)

    def answer(round: Round) -> str:
        return format_amount(share_of(PlayedSpot(round, ()).results, share))

    def draw(random: Random) -> Drawn | None:
        odds = _odds_in(versions, payout, random)
        scene = stage(versions, planner, random, odds, has_neighbour=True)
        round = scene and scene.play(after)
        if not (scene and round and payout.fits(round)) or (key := answer(round)) == "0":
            return None
        bet, hands = stake_of(scene.bet), round.spot(1).hands
        added = next((hand.stake - bet for hand in hands if hand.doubled), 0)
        spot = PlayedSpot(round, scene.bet, scene.bet if added == bet else after.chips.stack(added))
        given = spot.write()
        if payout is BLACKJACK:
            given = {"cards": format_cards(hands[0].cards), "chips": given["chips"]}
        was, undone = _elsewhere(versions, scene, round, answer)
        is_rounded = any(rounding_of(after, step) for step in spot.settlements)
        return Drawn(
            skill.name, payout.kind, given, key, was, undone, (bet, key), key, "", is_rounded
        )

    return draw


def insured(versions: Versions, planner: Planner, *, is_paid: bool) -> Draw:
    """The most that may be staked, or else what that wins."""

    def insurance(round: Round) -> Settlement | None:
        return next((step for step in round.settlements if step.wager is Wager.INSURANCE), None)

    def draw(random: Random) -> Drawn | None:
        scene = stage(versions, planner, random, HALF)
        if scene is None:
            return None
        rounds = [*map(scene.play, (versions.after, versions.old, versions.undone))]
        steps = [*map(insurance, rounds)]
        if steps[0] is None:
            return None
        key, was, undone = (
            step and format_amount(step.net if is_paid else step.stake) for step in steps
        )
        dealer = rounds[0].dealer[: 2 if is_paid else 1]
        given = {"dealer": format_cards(dealer), "chips": write_piles(scene.bet)}
        if is_paid:
            given["insurance"] = write_piles(versions.after.chips.stack(steps[0].stake))
        kind, gist = "pays_mixed" if is_paid else "most_mixed", (stake_of(scene.bet), key)
        return Drawn("insurance", kind, given, key, was, undone, gist, key)

    return draw
