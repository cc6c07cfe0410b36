"""Says in one sentence what a move does, or why another is better."""

from collections.abc import Sequence
from math import prod

from gamenight_ai.mahjong.decision import Decision
from gamenight_ai.mahjong.facts import Facts, Ready, Shape, Thrown
from gamenight_ai.mahjong.plans import ALL_SIMPLES, ALL_TRIPLETS, ANY_SHAPE, FLUSHES, Plan
from gamenight_ai.mahjong.wins import Prize
from gamenight_games.mahjong.moves import Ankan, Call, Dahai, Daiminkan, Kakan, NoCall, Reach
from gamenight_games.mahjong.moves import Ryukyoku as CallOff
from gamenight_games.mahjong.notation import in_words
from gamenight_games.mahjong.tiles import KINDS, WINDS, Tile
from gamenight_games.mahjong.view import View

PLACES = ("last", "third", "second", "first")
SLIGHT_RISK = 0.005
NOTABLE_RISK = 0.015  # as a difference between two discards
NOTABLY_MORE = 1.05
NO_YAKU = "has no yaku to win on a discard"
AIMS = {
    ALL_SIMPLES: "a hand of only 2s to 8s",
    ALL_TRIPLETS: "a hand of triplets",
    **{
        plan: f"a hand with no suit but {suit}"
        for plan, suit in zip(FLUSHES, ("characters", "circles", "bamboo"), strict=True)
    },
}


def reason(decision: Decision, facts: Facts) -> str:
    view, move, shape, thrown = decision.sight.view, facts.move, facts.shape, facts.thrown
    if isinstance(move, CallOff):
        return "Has the hand dealt again, at no cost to anybody."
    if isinstance(move, Daiminkan) and not shape:
        return "Adds a bonus tile for everybody, and brings your hand no nearer."
    if isinstance(move, Call) and not shape:
        loss = "Gives up riichi, and brings" if decision.sight.is_closed else "Brings"
        return f"{loss} you no nearer to a hand with a yaku."
    if not shape:
        assert decision.prize, "every other move is a win"
        return _winning(decision.prize, bool(view.riichi[decision.sight.seat]))
    if not thrown or not thrown.threats or decision.prize:
        return _sentence([_deed(decision, facts), _hand(shape)])
    if isinstance(move, Dahai) and _is_risky(thrown):
        return _sentence(
            [f"has {_danger(view, thrown)}, {'but' if shape.steps < 2 else 'and'} {_hand(shape)}"]
        )
    if isinstance(move, Dahai):
        return _sentence([_danger(view, thrown), _hand(shape)])
    verb = "has" if _is_risky(thrown) else "is"
    return _sentence([_hand(shape), f"the discard {verb} {_danger(view, thrown)}"])


def comparison(best: Facts, made: Facts) -> str:
    """The plainest difference in the best move's favour, if there is one."""
    if not best.shape or not made.shape:
        return ""
    ours, theirs, one, other = _named(best), _named(made), best.shape, made.shape
    risk, made_risk = (each.thrown.risk if each.thrown else 0 for each in (best, made))
    alike = one.steps == other.steps and isinstance(best.move, Dahai | Reach)
    if one.steps < other.steps:
        said = f"{ours} leaves you {_distance(one)}, and {theirs} {_distance(other)}"
    elif made_risk - risk >= NOTABLE_RISK:
        said = f"{theirs} lets somebody win {_often(made_risk)}, and {ours} {_often(risk)}"
    elif isinstance(made.move, Reach) and one.ready and one.ready.takes_every_discard:
        said = f"this hand wins {one.ready.points:,} without riichi, and can then still defend"
    elif other.plan is ANY_SHAPE and not other.ready and one.plan is not ANY_SHAPE:
        said = f"{theirs} leaves no yaku in sight, and {ours} keeps one"
    elif one.ready and other.ready and other.ready.furiten and not one.ready.furiten:
        said = f"{theirs} bars you from winning on a discard (furiten), and {ours} doesn't"
    elif alike and one.useful > other.useful:
        verb = "win" if one.ready else "help"
        said = f"{ours} leaves {_tiles(one.useful, verb)}, and {theirs} only {other.useful}"
    elif one.ready and other.ready and one.ready.points > other.ready.points:
        worse = f"{other.ready.points:,}" if other.ready.points else NO_YAKU
        said = f"{ours} wins {one.ready.points:,} or more, and {theirs} {worse}"
    elif made.thrown and made.thrown.is_dora and not (best.thrown and best.thrown.is_dora):
        said = f"{theirs} gives up a bonus tile, which would about double a small win"
    elif alike and one.outlook.worth > other.outlook.worth * NOTABLY_MORE > 0:
        said = f"{ours} keeps a hand that is likely to score more than {theirs} does"
    elif alike and prod(one.outlook.rates[:-1]) > prod(other.outlook.rates[:-1]) * NOTABLY_MORE:
        said = f"{ours} leaves more tiles that help at later steps than {theirs} does"
    else:
        return ""
    return _sentence([said])


def _winning(prize: Prize, in_riichi: bool) -> str:
    points = f"Wins {'at least ' * in_riichi}{prize.points:,} points"
    if not prize.ends_game:
        return f"{points}."
    place = f" with you {PLACES[round(prize.standing)]}" if prize.is_certain else ""
    return f"{points}, and ends the game{place}."


def _deed(decision: Decision, facts: Facts) -> str:
    """What the move itself does, apart from the hand that it leaves."""
    sight, move, thrown = decision.sight, facts.move, facts.thrown
    if prize := decision.prize:
        is_last = prize.ends_game and prize.standing == 0
        return f"passes up {'a win in last place' if is_last else f'{prize.points:,} points'}"
    if isinstance(move, Reach):
        return "bets 1,000 for a yaku and a chance of bonus tiles"
    if isinstance(move, Ankan | Kakan | Daiminkan):
        return "gives you a draw, adds a bonus tile for everybody"
    if isinstance(move, Call):
        is_yaku = move.pai in sight.value_honours(sight.seat)
        return "gives you a yaku" if is_yaku else "gives up riichi for speed" * sight.is_closed
    if isinstance(move, NoCall):
        return "keeps riichi possible" * sight.is_closed
    if not thrown or sight.view.riichi[sight.seat]:
        return ""
    if thrown.is_dora:
        return "gives up a bonus tile"
    if facts.shape and facts.shape.ready and decision.may_declare:
        return "skips riichi, so that you can still defend or improve"
    if not thrown.is_lone:
        return ""
    if thrown.tile in sight.value_honours(sight.seat):
        return f"lets go of a lone {'wind' if thrown.tile in WINDS else 'dragon'}"
    if thrown.tile in WINDS:
        return "lets go of a wind that is no yaku for you"
    return "lets go of a tile with no neighbour"


def _hand(shape: Shape) -> str:
    if shape.ready:
        return _waiting(shape.ready, shape.useful)
    return f"leaves you {_distance(shape)}{_aim(shape.plan)}, with {_tiles(shape.useful, 'help')}"


def _waiting(ready: Ready, useful: int) -> str:
    if not useful:
        return "leaves you ready, though every tile that wins is gone"
    worth = f"for {ready.points:,} points or more"
    if ready.furiten:
        worth = "but can't win on a discard, having let a winning tile go (furiten)"
    elif not ready.points:
        worth = f"but {NO_YAKU}"
    elif not ready.takes_every_discard:
        worth = f"but can take only {_kinds(ready.with_yaku)} from a discard, {worth}"
    return f"waits on {_kinds(ready.waits)} ({useful} unseen) {worth}"


def _is_risky(thrown: Thrown) -> bool:
    return bool(thrown.unsafe) and thrown.risk >= SLIGHT_RISK


def _danger(view: View, thrown: Thrown) -> str:
    if _is_risky(thrown):
        names = _listed([f"{{seat {seat}}}" for seat in thrown.unsafe], "or")
        return f"a risk of {thrown.risk:.0%} that {names} wins on it"
    named = [seat for seat in thrown.threats if view.riichi[seat]] or thrown.threats
    hands = [f"{{seat {seat}}}'s {'riichi' if view.riichi[seat] else 'hand'}" for seat in named]
    return f"{'nearly ' * bool(thrown.unsafe)}safe against {_listed(hands, 'and')}"


def _named(facts: Facts) -> str:
    if isinstance(facts.move, Dahai):
        return f"discarding the {in_words(facts.move.pai)}"
    if isinstance(facts.move, Ankan | Kakan | Daiminkan):
        return "the kan"
    return {Reach: "riichi", NoCall: "passing"}.get(type(facts.move), "the call")


def _aim(plan: Plan) -> str:
    if plan.triplet is not None:
        return f" by way of a third {in_words(KINDS[plan.triplet])}"
    if plan is ANY_SHAPE:
        return " and no yaku in sight"
    return f" for {AIMS[plan]}" if plan in AIMS else ""


def _distance(shape: Shape) -> str:
    return (
        f"{shape.steps} {'step' if shape.steps == 1 else 'steps'} from ready"
        if shape.steps
        else "ready"
    )


def _tiles(count: int, verb: str) -> str:
    return f"1 tile that {verb}s" if count == 1 else f"{count} tiles that {verb}"


def _often(risk: float) -> str:
    return "hardly ever" if risk < SLIGHT_RISK else f"{risk:.0%} of the time"


def _kinds(kinds: Sequence[Tile]) -> str:
    if len(kinds) > 3:
        return f"{len(kinds)} kinds of tile"
    names = [in_words(kind) for kind in kinds]
    if len({kind[1:] for kind in kinds}) == 1 and kinds[0][1:]:  # the suit is named once
        names[:-1] = [kind[0] for kind in kinds[:-1]]
    return f"the {_listed(names, 'or')}"


def _listed(names: Sequence[str], joint: str) -> str:
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else names[0]


def _sentence(clauses: Sequence[str]) -> str:
    *first, last = filter(None, clauses)
    text = f"{', '.join(first)}, and {last}" if first else last
    return f"{text[0].upper()}{text[1:]}."
