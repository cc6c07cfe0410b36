"""Who may win on the tile just drawn, or on the one on offer."""

from gamenight_games.errors import IllegalMove
from gamenight_games.mahjong import furiten
from gamenight_games.mahjong.scoring import Win, value_of
from gamenight_games.mahjong.state import State
from gamenight_games.mahjong.tiles import Tile, kind_of, without
from gamenight_games.wire import Seat


def win_on(state: State, seat: Seat, tile: Tile) -> Win:
    player, offer, wall = state.players[seat], state.offer, state.wall
    return Win(
        hand=player.hand if offer else without(player.hand, [tile]),
        melds=player.melds,
        tile=tile,
        seat_wind=state.round.wind_of(seat),
        round_wind=state.round.bakaze,
        self_drawn=not offer,
        riichi=bool(player.riichi),
        double_riichi=player.double_riichi,
        ippatsu=player.ippatsu,
        after_kan=offer.kan if offer else state.after_kan,
        last_tile=not wall.live,
        first_turn=not offer and state.is_first_turn,
        markers=wall.face_up,
        ura_markers=wall.ura_markers[: wall.turned] if player.riichi else (),
    )


def may_win(state: State, seat: Seat, tile: Tile) -> bool:
    return kind_of(tile) in state.players[seat].waits and not objection(state, seat, tile)


def objection(state: State, seat: Seat, tile: Tile) -> IllegalMove | None:
    player = state.players[seat]
    if kind_of(tile) not in player.waits:
        return IllegalMove("not_a_win", f"{tile} does not complete your hand", [tile])
    if state.offer and (refusal := furiten.objection(player)):
        return refusal
    if not player.riichi and not value_of(win_on(state, seat, tile)):
        return IllegalMove("no_yaku", f"{tile} completes your hand, but it has no yaku", [tile])
    return None
