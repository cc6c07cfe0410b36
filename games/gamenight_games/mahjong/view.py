"""Mahjong as a seat sees it, and as players describe it when they ask for advice."""

from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from gamenight_games.mahjong.events import Ending
from gamenight_games.mahjong.furiten import discarded_waits, is_furiten
from gamenight_games.mahjong.hand import ready_discards
from gamenight_games.mahjong.rounds import places
from gamenight_games.mahjong.scoring import Win, value_of
from gamenight_games.mahjong.state import Player, State
from gamenight_games.mahjong.table import (
    SEATS,
    STARTING_SCORES,
    Discard,
    Meld,
    Offer,
    Riichi,
    Round,
    RoundWind,
    TableSeat,
)
from gamenight_games.mahjong.tiles import COPIES, FULL_SET, Tile, alike, dora_of, kind_of, without
from gamenight_games.mahjong.turn import discards
from gamenight_games.mahjong.wall import HAND_SIZE, LIVE, MARKERS
from gamenight_games.wire import Seat

T = TypeVar("T")

Tiles = tuple[Tile, ...]
PerSeat = Annotated[tuple[T, ...], Meta(min_length=SEATS, max_length=SEATS)]
Score = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=1000)]
NoYaku = Annotated[Tiles, Meta(description="The waits on which a ron would have no yaku.")]


class Position(Struct, frozen=True, kw_only=True):
    """The part of a mahjong view that advice needs. All but `hand` may be left out."""

    hand: Annotated[
        Annotated[Tiles, Meta(max_length=HAND_SIZE + 1)] | None,
        Meta(description="Your concealed tiles, with the one just drawn. Null for spectators."),
    ]
    drawn: Annotated[Tile | None, Meta(description="The tile that you just drew.")] = None
    furiten: Annotated[bool, Meta(description="You can't win on another seat's tile.")] = False
    bakaze: Annotated[RoundWind, Meta(description="The round's wind.")] = "E"
    kyoku: Annotated[int, Meta(ge=1, le=SEATS, description="The hand's number in the round.")] = 1
    oya: Annotated[TableSeat, Meta(description="The dealer.")] = 0
    honba: Annotated[Count, Meta(description="The counters.")] = 0
    kyotaku: Annotated[Count, Meta(description="The riichi sticks on the table.")] = 0
    scores: Annotated[PerSeat[Score], Meta(description="Each seat's points.")] = STARTING_SCORES
    dora_markers: Annotated[Tiles, Meta(max_length=len(MARKERS), description="Those face up.")] = ()
    tiles_left: Annotated[
        Annotated[int, Meta(ge=0, le=len(LIVE))] | None, Meta(description="Draws left in the wall.")
    ] = None
    rivers: Annotated[
        PerSeat[Annotated[tuple[Discard, ...], Meta(max_length=len(LIVE))]],
        Meta(description="Each seat's discards, oldest first."),
    ] = ((),) * SEATS
    melds: Annotated[
        PerSeat[Annotated[tuple[Meld, ...], Meta(max_length=4)]],
        Meta(description="Each seat's called melds and kans."),
    ] = ((),) * SEATS
    riichi: Annotated[
        PerSeat[Riichi | None],
        Meta(description="How far each seat's riichi has come, if it has one."),
    ] = (None,) * SEATS
    double_riichi: Annotated[
        PerSeat[bool], Meta(description="Who made riichi on a first draw.")
    ] = (False,) * SEATS
    ippatsu: Annotated[PerSeat[bool], Meta(description="Who could still win with ippatsu.")] = (
        False,
    ) * SEATS
    after_kan: Annotated[bool, Meta(description="The last draw was a kan's replacement.")] = False
    offer: Annotated[Offer | None, Meta(description="The tile that can now be called.")] = None
    endings: Annotated[
        tuple[Ending, ...],
        Meta(description="How the last hand ended, until this one's fifth discard."),
    ] = ()

    @property
    def seats(self) -> int:
        return SEATS

    @property
    def round(self) -> Round:
        return Round(self.bakaze, self.kyoku, self.oya, self.honba, self.kyotaku, self.scores)


class ReadyDiscard(Struct, frozen=True):
    """A legal discard that leaves your hand ready, and how it would then stand."""

    pai: Annotated[Tile, Meta(description="The tile to discard.")]
    waits: Annotated[Tiles, Meta(description="What would then complete your hand.")]
    no_yaku: NoYaku
    furiten: Annotated[bool, Meta(description="You would then be furiten.")]


class View(Position, frozen=True, kw_only=True):
    """The mahjong table, as one seat or a spectator sees it."""

    tiles_left: Annotated[int, Meta(description="Draws left in the wall.")]
    phase: Annotated[
        Literal["turn", "calls", "over"], Meta(description="`calls` while a tile is on offer.")
    ]
    winds: Annotated[Tiles, Meta(description="Each seat's wind.")]
    places: Annotated[tuple[int, ...], Meta(description="Each seat's place, from 1.")]
    doras: Annotated[Tiles, Meta(description="The tiles that the markers point to.")]
    hand_sizes: Annotated[
        tuple[int, ...], Meta(description="Each seat's number of concealed tiles.")
    ]
    waits: Annotated[Tiles, Meta(description="What completes your hand, without `drawn`.")]
    no_yaku: NoYaku
    ready_discards: Annotated[
        tuple[ReadyDiscard, ...],
        Meta(description="In your turn: the discards that leave you ready."),
    ]


def view_of(state: State, seat: Seat | None) -> View:
    round, players = state.round, state.players
    own = Player(hand=()) if seat is None else players[seat]
    drawn = state.drawn if seat == state.turn else None
    resting = without(own.hand, [drawn]) if drawn else own.hand
    to_discard = seat == state.turn and not state.offer and not state.over
    order = places(round)
    return View(
        hand=None if seat is None else own.hand,
        drawn=drawn,
        furiten=is_furiten(own),
        bakaze=round.bakaze,
        kyoku=round.kyoku,
        oya=round.oya,
        honba=round.honba,
        kyotaku=round.kyotaku,
        scores=round.scores,
        dora_markers=state.wall.face_up,
        tiles_left=state.tiles_left,
        rivers=tuple([player.river for player in players]),
        melds=tuple([player.melds for player in players]),
        riichi=tuple([player.riichi for player in players]),
        double_riichi=tuple([player.double_riichi for player in players]),
        ippatsu=tuple([player.ippatsu for player in players]),
        after_kan=state.after_kan,
        offer=state.offer,
        endings=state.endings,
        phase="over" if state.over else "calls" if state.offer else "turn",
        winds=tuple(map(round.wind_of, range(SEATS))),
        places=tuple([order.index(each) + 1 for each in range(SEATS)]),
        doras=tuple(map(dora_of, state.wall.face_up)),
        hand_sizes=tuple([len(player.hand) for player in players]),
        waits=own.waits,
        no_yaku=() if seat is None else _no_yaku(state, seat, resting, own.waits),
        ready_discards=_ready_discards(state) if to_discard else (),
    )


def _ready_discards(state: State) -> tuple[ReadyDiscard, ...]:
    player = state.player
    ready = ready_discards(player.hand)
    legal = {move.pai for move in discards(state)} if ready else set()
    for_good = player.missed_win and player.riichi == "accepted"
    return tuple(
        ReadyDiscard(
            tile,
            waits,
            _no_yaku(state, state.turn, without(player.hand, [tile]), waits),
            for_good or kind_of(tile) in waits or bool(discarded_waits(waits, player.river)),
        )
        for tile, waits in ready
        if tile in legal
    )


def _no_yaku(state: State, seat: Seat, hand: Tiles, waits: Tiles) -> Tiles:
    player, round = state.players[seat], state.round
    if player.riichi or not waits:
        return ()
    winds = round.wind_of(seat), round.bakaze
    return tuple(tile for tile in waits if _lacks_yaku(Win(hand, player.melds, tile, *winds)))


@lru_cache(maxsize=4096)  # a ready hand is shown again with every change at the table
def _lacks_yaku(win: Win) -> bool:
    held = alike([*win.hand, *(tile for meld in win.melds for tile in meld.tiles)], win.tile)
    if len(held) == COPIES:
        return False
    # A wait names a kind, of which the only copy left may be the red one.
    return value_of(replace(win, tile=without(alike(FULL_SET, win.tile), held)[0])) is None
