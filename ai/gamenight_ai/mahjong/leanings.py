"""What the race leaves out, as tolls on moves, in riichi sticks. A negative one is a bonus."""

from gamenight_ai.mahjong.packed import ONE, OUTSIDE, count_in, count_of, pack, ranks
from gamenight_ai.mahjong.plans import CLOSED
from gamenight_ai.mahjong.race import Entry
from gamenight_ai.mahjong.sight import Sight
from gamenight_ai.mahjong.wins import waited_on, waits
from gamenight_games.mahjong.moves import Call, Chi, Dahai, MahjongMove
from gamenight_games.mahjong.tiles import COPIES, FIRST_HONOUR, INDEX, RED_FIVES, Tile
from gamenight_games.mahjong.wall import LIVE

CALL = -0.049
CHI = -0.03
CALL_TO_READY = 0.026
FIRST_CALL_OF_YAKU = -0.518
FIRST_CALL = 0.19  # of any other tile
FIRST_CALL_FAR = 0.058  # more, if the hand still lacks three tiles
FIRST_CALL_LEVEL = 0.645  # more, if it is no nearer than when it was closed

RIICHI = -0.195
RIICHI_WITH_YAKU = 0.392
RIICHI_NARROW = 0.109  # on four tiles or fewer, less as the wall runs down
RIICHI_CHASING = -0.373

# On discards, while nobody is ready. They fade as the wall runs down.
LONE_WIND = -0.07  # that is no yaku
LONE_VALUE_HONOUR = 0.022
SEEN_HONOUR = -0.03  # for each other copy in sight, which makes it a safe tile for later
LONE_TERMINAL = -0.07
LONE_TWO_OR_EIGHT = -0.035
FROM_PAIR = 0.033
DORA = 0.096
STEP_BACK = -0.024

_TWOS_AND_EIGHTS = ranks(2, 8)


def toll(sight: Sight, move: MahjongMove, entry: Entry, alarm: float) -> float:
    """`alarm` is the chance that an opponent is ready."""
    lacking, tile = len(entry.outlook.rates), entry.holding.discard
    early = sight.view.tiles_left / len(LIVE)
    total = _on_call(sight, move, lacking) if isinstance(move, Call) else 0.0
    if tile and lacking > 1:
        total += _on_discard(sight, move, entry, tile) * (1 - alarm) * early
    elif tile and entry.riichi and not entry.staked:
        has_yaku = all(each.ron for each in waits(sight, entry.holding, riichi=False))
        is_narrow = count_in(sight.unseen, waited_on(entry.holding)) <= COPIES
        total += RIICHI + RIICHI_WITH_YAKU * has_yaku + RIICHI_CHASING * alarm
        total += RIICHI_NARROW * is_narrow * early
    return total


def _on_call(sight: Sight, call: Call, lacking: int) -> float:
    total = CALL + CHI * isinstance(call, Chi) + CALL_TO_READY * (lacking == 1)
    if not sight.is_closed:
        return total
    if call.pai in sight.value_honours(sight.seat):
        return total + FIRST_CALL_OF_YAKU
    is_level = lacking >= _lacking(sight, sight.tiles)
    return total + FIRST_CALL + FIRST_CALL_FAR * (lacking >= 3) + FIRST_CALL_LEVEL * is_level


def _on_discard(sight: Sight, move: MahjongMove, entry: Entry, tile: Tile) -> float:
    kind, total = INDEX[tile], 0.0
    if count_of(pack(entry.holding.tiles), kind):
        total = FROM_PAIR
    elif kind >= FIRST_HONOUR:
        total = LONE_VALUE_HONOUR if tile in sight.value_honours(sight.seat) else LONE_WIND
        total += SEEN_HONOUR * (COPIES - 1 - count_of(sight.unseen, kind))
    elif ONE[kind] & (OUTSIDE | _TWOS_AND_EIGHTS):
        total = LONE_TERMINAL if ONE[kind] & OUTSIDE else LONE_TWO_OR_EIGHT
    if isinstance(move, Dahai) and _lacking(sight, entry.holding.tiles) > _lacking(
        sight, sight.tiles
    ):
        total += STEP_BACK
    return total + DORA * (tile in RED_FIVES or tile in sight.view.doras)


def _lacking(sight: Sight, tiles: tuple[Tile, ...]) -> int:
    return CLOSED.gap(pack(tiles), 4 - len(sight.melds))[0]
