"""Turns a position that somebody describes into a state, if the tiles allow it."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from gamenight_games.errors import InvalidValue
from gamenight_games.mahjong.calls import claims_on
from gamenight_games.mahjong.furiten import discarded_waits
from gamenight_games.mahjong.hand import waits_of
from gamenight_games.mahjong.options import Length
from gamenight_games.mahjong.rounds import dealers_to_come
from gamenight_games.mahjong.state import MOST_KANS, Player, State
from gamenight_games.mahjong.table import SEATS, Discard, Meld, Offer, seats_after
from gamenight_games.mahjong.tiles import Tile, alike, in_order, is_run, read_tile, without
from gamenight_games.mahjong.turn import discards
from gamenight_games.mahjong.view import Position
from gamenight_games.mahjong.wall import HAND_SIZE, LIVE, MARKERS, REPLACEMENTS, Wall, left_over
from gamenight_games.wire import Seat

DEAD_WALL = len(REPLACEMENTS) + 2 * len(MARKERS)


def state_behind(position: Position, seat: Seat, length: Length) -> State:
    """The tiles that the position doesn't show are put in the other hands and the wall."""
    if dealers_to_come(position.round, length) < -SEATS:
        raise InvalidValue("view.bakaze", f"a game of length {length} has no such round")
    _check_scores(position.scores)
    offer = position.offer and replace(position.offer, pai=_tile("offer", position.offer.pai))
    players = [_public_part(position, each, offer) for each in range(SEATS)]
    if sum(meld.is_kan for player in players for meld in player.melds) > MOST_KANS:
        raise InvalidValue("view.melds", "there can be only four kans in a hand")
    players = _in_order_of_play(players, position.oya, offer.actor + 1 if offer else seat)
    players[seat], drawn = _own(position, players[seat], offer)
    markers = _tiles("dora_markers", position.dora_markers)
    unseen = _unseen(players, markers)
    for other in seats_after(seat):
        size = HAND_SIZE - 3 * len(players[other].melds)
        players[other] = replace(players[other], hand=in_order(unseen[:size]))
        del unseen[:size]
    wall = _wall(unseen, markers, position.tiles_left)
    turn = offer.actor if offer else seat
    after_kan = position.after_kan and bool(drawn)
    state = State(position.round, wall, tuple(players), turn, drawn, after_kan, offer)
    return _with_decision(replace(state, endings=position.endings), seat)


def _check_scores(scores: tuple[int, ...]) -> None:
    for score in scores:
        if score % 100:
            raise InvalidValue("view.scores", f"points come in hundreds, as 25000, not {score}")
        if score < 0:
            raise InvalidValue("view.scores", f"the game is over once somebody has {score} points")


def _in_order_of_play(players: list[Player], dealer: Seat, next_seat: Seat) -> list[Player]:
    """Numbers discards that have no `order`, if no call and no gap leaves it in doubt."""
    winds = [(seat - dealer) % SEATS for seat in range(SEATS)]
    total = sum(len(player.river) for player in players)
    orders = [range(wind + 1, total + 1, SEATS) for wind in winds]
    if (
        any(each.order for player in players for each in player.river)
        or not all(player.is_closed for player in players)
        or [len(player.river) for player in players] != list(map(len, orders))
        or (dealer + total - next_seat) % SEATS
    ):
        return players
    return [
        replace(player, river=tuple(map(_numbered, player.river, numbers)))
        for player, numbers in zip(players, orders, strict=True)
    ]


def _numbered(discard: Discard, order: int) -> Discard:
    return replace(discard, order=order)


def _tile(field: str, text: str) -> Tile:
    try:
        return read_tile(text)
    except ValueError as error:
        raise InvalidValue(f"view.{field}", str(error)) from None


def _tiles(field: str, texts: Iterable[str]) -> tuple[Tile, ...]:
    return tuple(_tile(field, text) for text in texts)


def _public_part(position: Position, seat: Seat, offer: Offer | None) -> Player:
    melds = tuple(_meld(meld, seat) for meld in position.melds[seat])
    river = tuple(replace(each, pai=_tile("rivers", each.pai)) for each in position.rivers[seat])
    if offer and offer.actor == seat:
        if offer.kan and not any(m.type == "kakan" and offer.pai in m.tiles for m in melds):
            raise InvalidValue("view.offer", f"seat {seat} has no kakan with {offer.pai}")
        if not offer.kan and (not river or river[-1].pai != offer.pai or river[-1].called):
            river += (Discard(offer.pai),)
    declared = sum(each.riichi for each in river)
    if declared > 1:
        raise InvalidValue("view.rivers", f"seat {seat} can have declared riichi only once")
    riichi = position.riichi[seat] or ("accepted" if declared else None)
    player = Player(
        hand=(),
        melds=melds,
        river=river,
        riichi=riichi,
        double_riichi=bool(riichi) and position.double_riichi[seat],
        ippatsu=bool(riichi) and position.ippatsu[seat],
    )
    if riichi and not player.is_closed:
        raise InvalidValue("view.riichi", f"seat {seat} has an open meld, so it is not in riichi")
    return player


def _meld(meld: Meld, seat: Seat) -> Meld:
    tiles = in_order(_tiles("melds", meld.tiles))
    called = _tile("melds", meld.pai) if meld.pai is not None else None
    fits = is_run(tiles) if meld.type == "chi" else alike(tiles, tiles[0]) == tiles
    if not fits or meld.is_kan != meld.type.endswith("kan"):
        rule = "a chi is a run, a pon is three alike and a kan is four"
        raise InvalidValue("view.melds", f"{' '.join(tiles)} is not a {meld.type}: {rule}")
    if called not in (None, *tiles) or meld.target == seat:
        raise InvalidValue("view.melds", "a meld's pai is one of its tiles, from another seat")
    if meld.type == "chi" and meld.target not in (None, (seat - 1) % SEATS):
        raise InvalidValue("view.melds", f"seat {seat} can chi only from the seat before it")
    return replace(meld, tiles=tiles, pai=called)


def _own(position: Position, player: Player, offer: Offer | None) -> tuple[Player, Tile | None]:
    """With no `drawn`, it is the hand's last tile, unless a chi or pon names its called tile."""
    hand = _tiles("hand", position.hand or ())
    size = HAND_SIZE - 3 * len(player.melds) + (not offer)
    if len(hand) != size:
        task = "answer a call" if offer else "discard"
        beside = " beside your melds" if player.melds else ""
        message = f"to {task}, you hold {size} tiles{beside}, not {len(hand)}"
        raise InvalidValue("view.hand", message)
    drawn = None
    if position.drawn is not None:
        drawn = _tile("drawn", position.drawn)
        if offer or drawn not in hand:
            raise InvalidValue("view.drawn", "the drawn tile is one of your hand, on your turn")
    elif not offer and not (player.melds and player.melds[-1].pai and not player.melds[-1].is_kan):
        drawn = hand[-1]
    waits = waits_of(without(hand, [drawn] if drawn else [])) if drawn or offer else ()
    if (player.riichi == "accepted" or (player.riichi and offer)) and not waits:
        raise InvalidValue("view.riichi", "your hand is not ready, so it is not in riichi")
    missed = position.furiten and not discarded_waits(waits, player.river)
    return replace(player, hand=in_order(hand), waits=waits, missed_win=missed), drawn


def _unseen(players: list[Player], markers: tuple[Tile, ...]) -> list[Tile]:
    parts = {
        "hand": [tile for player in players for tile in player.hand],
        "melds": [tile for player in players for meld in player.melds for tile in meld.tiles],
        "dora_markers": list(markers),
        "rivers": [each.pai for player in players for each in player.river if not each.called],
    }
    seen: list[Tile] = []
    for field, tiles in parts.items():
        seen += tiles
        try:
            unseen = left_over(seen)
        except ValueError as error:
            raise InvalidValue(f"view.{field}", str(error)) from None
    return unseen


def _wall(unseen: list[Tile], markers: tuple[Tile, ...], tiles_left: int | None) -> Wall:
    most = min(len(unseen) + len(markers) - DEAD_WALL, len(LIVE))
    if most < 0:
        raise InvalidValue("view.rivers", "the rivers hold more tiles than a hand has draws")
    if tiles_left is not None and tiles_left > most:
        message = f"the tiles on the table leave at most {most} to draw, not {tiles_left}"
        raise InvalidValue("view.tiles_left", message)
    source = iter(unseen)
    face_down = len(MARKERS) - len(markers)
    sizes = (most if tiles_left is None else tiles_left, len(REPLACEMENTS), face_down, len(MARKERS))
    live, replacements, hidden, ura = (tuple(islice(source, size)) for size in sizes)
    return Wall(live, replacements, markers + hidden, ura, len(markers))


def _with_decision(state: State, seat: Seat) -> State:
    if not state.offer:
        if not discards(state):
            raise InvalidValue("view.hand", "this hand has no legal discard")
        return state
    claims = tuple(claim for claim in claims_on(state, state.offer) if claim.seat == seat)
    if not claims:
        message = f"you can't call {state.offer.pai}, so there is nothing to decide"
        raise InvalidValue("view.offer", message)
    return replace(state, claims=claims)
