"""Deals again all that a seat can't see."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from random import Random

from msgspec.structs import replace

from gamenight_games.mahjong.calls import claims_on
from gamenight_games.mahjong.hand import waits_of
from gamenight_games.mahjong.state import State
from gamenight_games.mahjong.table import SEATS
from gamenight_games.mahjong.tiles import KINDS, Tile, alike, in_order, kind_of, neighbour, without
from gamenight_games.mahjong.turn import discards
from gamenight_games.mahjong.wall import Wall
from gamenight_games.wire import Seat

_RUNS = [KINDS[index : index + 3] for index, kind in enumerate(KINDS) if neighbour(kind, 2)]
_SETS = _RUNS + [(kind,) * 3 for kind in KINDS]
_PAIRS: list[tuple[Tile, ...]] = [(kind,) * 2 for kind in KINDS]


def redealt(state: State, seat: Seat | None, random: Random) -> State:
    wall = state.wall
    unseen = [*wall.live, *wall.replacements, *wall.markers[wall.turned :], *wall.ura_markers]
    unseen += [
        tile for other, each in enumerate(state.players) if other != seat for tile in each.hand
    ]
    unseen.sort()  # so that nothing of the real deal carries over
    while True:
        random.shuffle(unseen)
        after = _dealt(state, seat, tuple(unseen), random)
        # Whoever has just called or declared riichi had a legal discard.
        if after.offer or after.over or discards(after):
            return after


def _dealt(state: State, seat: Seat | None, pool: tuple[Tile, ...], random: Random) -> State:
    others = [other for other in range(SEATS) if other != seat]
    for other in sorted(others, key=lambda other: not state.players[other].riichi):
        player = state.players[other]
        size = len(player.hand)
        hand = _complete(pool, size // 3, random)[:size] if player.riichi else ()
        hand += without(pool, hand)[: size - len(hand)]
        pool = without(pool, hand)
        resting = hand if size % 3 == 1 else ()
        if other == state.turn and state.drawn:
            state, resting = replace(state, drawn=hand[-1]), hand[:-1]
        waits = waits_of(resting) if resting else ()
        state = state.with_player(other, hand=in_order(hand), waits=waits, missed_win=False)
    state = replace(state, wall=_refilled(state.wall, pool))
    if not state.offer:
        return state
    own = {claim.seat: claim for claim in state.claims if claim.seat == seat}
    claims = (own.get(claim.seat, claim) for claim in claims_on(state, state.offer))
    return replace(state, claims=tuple(claims))


def _complete(pool: tuple[Tile, ...], sets: int, random: Random) -> tuple[Tile, ...]:
    """A pair and some sets from the pool, as far as it has them, for a hand in riichi."""
    hand: list[Tile] = []
    for shapes in [_PAIRS, *[_SETS] * sets]:
        stock = Counter(map(kind_of, without(pool, hand)))
        possible = [shape for shape in shapes if Counter(shape) <= stock]
        for kind in random.choice(possible) if possible else ():
            hand.append(alike(without(pool, hand), kind)[0])
    random.shuffle(hand)
    return tuple(hand)


def _refilled(wall: Wall, tiles: Iterable[Tile]) -> Wall:
    source = iter(tiles)
    parts = (wall.live, wall.replacements, wall.markers[wall.turned :], wall.ura_markers)
    live, replacements, markers, ura = (tuple(islice(source, len(part))) for part in parts)
    return Wall(live, replacements, wall.face_up + markers, ura, wall.turned)
