"""How tiles move in a hand: the deal, draws, discards and melds. Every move here is legal."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gamenight_games.contract import Step
from gamenight_games.mahjong import calls, events, riichi
from gamenight_games.mahjong.hand import waits_of
from gamenight_games.mahjong.moves import Ankan, Call, Chi, Dahai, Kakan, Pon
from gamenight_games.mahjong.state import Player, State
from gamenight_games.mahjong.table import SEATS, Discard, Meld, Offer, Round
from gamenight_games.mahjong.tiles import HIDDEN, Tile, in_order, without
from gamenight_games.mahjong.wall import HAND_SIZE, Wall, break_wall
from gamenight_games.wire import Seat, Secret


def then(first: Step[State], *others: Callable[[State], Step[State]]) -> Step[State]:
    """Several things that happen in one step."""
    for other in others:
        second = other(first.state)
        first = Step(second.state, first.events + second.events)
    return first


def deal(round: Round, row: Sequence[Tile]) -> Step[State]:
    by_wind, wall = break_wall(row)
    hands = [by_wind[(seat - round.oya) % SEATS] for seat in range(SEATS)]

    def seen_by(viewer: Seat | None) -> events.HandStarted:
        backs = (HIDDEN,) * HAND_SIZE
        tehais = tuple(hand if seat == viewer else backs for seat, hand in enumerate(hands))
        return events.HandStarted(
            *(round.bakaze, round.kyoku, round.oya, round.honba, round.kyotaku, round.scores),
            dora_marker=wall.markers[0],
            tehais=tehais,
        )

    started = Secret(seen_by(None), {seat: seen_by(seat) for seat in range(SEATS)})
    players = tuple(Player(hand, waits_of(hand)) for hand in hands)
    return then(Step(State(round, wall, players, round.oya), (started,)), draw)


def draw(state: State) -> Step[State]:
    return _take(state, *state.wall.draw(), after_kan=False)


def draw_next(state: State) -> Step[State]:
    return draw(replace(state, turn=(state.turn + 1) % SEATS))


def discard(state: State, move: Dahai) -> Step[State]:
    """The marker that an open kan owes is turned with the discard, so it counts for a ron."""
    marked = _turn_markers(state, len(state.kans))
    player, tile, tsumogiri = state.player, move.pai, bool(move.tsumogiri)
    order = 1 + sum(len(each.river) for each in state.players)
    hand = without(player.hand, [tile])
    after = marked.state.with_player(
        state.turn,
        hand=hand,
        waits=player.waits if tsumogiri else waits_of(hand),
        river=(*player.river, Discard(tile, order, tsumogiri, player.riichi == "declared")),
        ippatsu=False,
        missed_win=player.missed_win and player.riichi == "accepted",
    )
    if after.endings and order > SEATS:
        after = replace(after, endings=())
    discarded = events.Discarded(state.turn, tile, tsumogiri)
    return Step(_offer(after, Offer(state.turn, tile)), (*marked.events, discarded))


def take_discard(state: State, seat: Seat, call: Call) -> Step[State]:
    target, (*river, taken) = state.turn, state.player.river
    state = state.with_player(target, river=(*river, replace(taken, called=True)))
    state = riichi.end_ippatsu(replace(state, turn=seat))
    tiles, told = in_order([taken.pai, *call.consumed]), (seat, target, taken.pai, call.consumed)
    if isinstance(call, Chi):
        meld = Meld("chi", tiles, taken.pai, target)
        return Step(_lay(state, meld, call.consumed), (events.CalledChi(*told),))
    if isinstance(call, Pon):
        meld = Meld("pon", tiles, taken.pai, target)
        return Step(_lay(state, meld, call.consumed), (events.CalledPon(*told),))
    meld = Meld("daiminkan", tiles, taken.pai, target)
    return then(Step(_lay(state, meld, call.consumed), (events.CalledKan(*told),)), finish_kan)


def closed_kan(state: State, move: Ankan) -> Step[State]:
    """Nobody can rob it, and its marker is turned at once."""
    after = _lay(state, Meld("ankan", move.consumed), move.consumed)
    laid = Step(after, (events.ClosedKan(state.turn, move.consumed),))
    return then(laid, lambda state: _turn_markers(state, len(state.kans)), finish_kan)


def add_to_pon(state: State, move: Kakan) -> Step[State]:
    """The tile is on offer for a win before the kan stands."""
    melds = list(state.player.melds)
    place, pon = next(each for each in enumerate(melds) if each[1].tiles == move.consumed)
    melds[place] = replace(pon, type="kakan", tiles=in_order([*pon.tiles, move.pai]))
    hand = without(state.player.hand, [move.pai])
    after = state.with_player(state.turn, hand=hand, waits=waits_of(hand), melds=tuple(melds))
    added = events.AddedKan(state.turn, move.pai, pon.tiles)
    return Step(_offer(after, Offer(state.turn, move.pai, kan=True)), (added,))


def finish_kan(state: State) -> Step[State]:
    """Draw the replacement tile, after turning any marker that an earlier kan still owes."""
    marked = _turn_markers(riichi.end_ippatsu(state), len(state.kans) - 1)
    return then(marked, lambda state: _take(state, *state.wall.draw_replacement(), after_kan=True))


def _take(state: State, tile: Tile, wall: Wall, after_kan: bool) -> Step[State]:
    seat = state.turn
    after = replace(state, wall=wall, drawn=tile, after_kan=after_kan)
    drew = Secret(events.TileDrawn(seat, HIDDEN), {seat: events.TileDrawn(seat, tile)})
    return Step(after.with_player(seat, hand=in_order([*state.player.hand, tile])), (drew,))


def _lay(state: State, meld: Meld, taken: tuple[Tile, ...]) -> State:
    hand = without(state.player.hand, taken)
    waits = waits_of(hand) if meld.is_kan else ()
    return state.with_player(state.turn, hand=hand, waits=waits, melds=(*state.player.melds, meld))


def _offer(state: State, offer: Offer) -> State:
    state = replace(state, offer=offer, drawn=None, after_kan=False)
    return replace(state, claims=calls.claims_on(state, offer))


def _turn_markers(state: State, kans: int) -> Step[State]:
    """Turn up markers until there is one for each of this many kans, beside the first."""
    new = state.wall.markers[state.wall.turned : 1 + kans]
    if not new:
        return Step(state)
    wall = replace(state.wall, turned=1 + kans)
    return Step(replace(state, wall=wall), tuple(map(events.DoraTurned, new)))
