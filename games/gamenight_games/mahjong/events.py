"""What happens in mahjong, under mjai's names and with its fields."""

from typing import Annotated, Literal

from msgspec import Meta

from gamenight_games.mahjong.table import Meld, RoundWind
from gamenight_games.mahjong.tiles import Tile
from gamenight_games.wire import Actor, Event, Seat

Tiles = tuple[Tile, ...]
Deltas = Annotated[tuple[int, ...], Meta(description="What each seat gains or pays.")]
Scores = Annotated[tuple[int, ...], Meta(description="Each seat's points afterwards.")]
Pai = Annotated[Tile, Meta(description="The tile, named as in a move.")]
Consumed = Annotated[Tiles, Meta(description="The tiles of the meld that were the seat's already.")]
Target = Annotated[Seat, Meta(description="The seat that the tile came from.")]
Marker = Annotated[Tile, Meta(description="The tile before the dora, in its suit or ring.")]
Hands = Annotated[tuple[Tiles, ...], Meta(description="Each seat's concealed tiles.")]
Limit = Literal["mangan", "haneman", "baiman", "sanbaiman", "yakuman"]
DrawReason = Literal[
    "fanpai", "nagashimangan", "kyushukyuhai", "sufonrenta", "suchareach", "sukaikan", "sanchaho"
]


class HandStarted(Event, frozen=True, tag="start_kyoku"):
    """A hand was dealt. In `tehais`, every tile but your own is "?"."""

    bakaze: Annotated[RoundWind, Meta(description="The round's wind.")]
    kyoku: Annotated[int, Meta(description="The hand's number in the round, from 1 to 4.")]
    oya: Annotated[Seat, Meta(description="The dealer.")]
    honba: Annotated[int, Meta(description="The counters.")]
    kyotaku: Annotated[int, Meta(description="The riichi sticks on the table.")]
    scores: Annotated[tuple[int, ...], Meta(description="Each seat's points.")]
    dora_marker: Marker
    tehais: Hands


class TileDrawn(Event, frozen=True, tag="tsumo"):
    """A seat drew a tile, which is "?" for everyone else."""

    actor: Actor
    pai: Pai


class Discarded(Event, frozen=True, tag="dahai"):
    """A seat discarded; with `tsumogiri`, the tile that it had just drawn."""

    actor: Actor
    pai: Pai
    tsumogiri: Annotated[bool, Meta(description="Whether it had just been drawn.")]


class RiichiDeclared(Event, frozen=True, tag="reach"):
    """A seat declared riichi, and discards next."""

    actor: Actor


class RiichiAccepted(Event, frozen=True, tag="reach_accepted"):
    """Nobody won on a riichi's discard, so its stick was paid."""

    actor: Actor
    deltas: Deltas
    scores: Scores


class Called(Event, frozen=True):
    actor: Actor
    target: Target
    pai: Pai
    consumed: Consumed


class CalledChi(Called, frozen=True, tag="chi"):
    """A seat took the target's discard, for a run with the tiles `consumed`."""


class CalledPon(Called, frozen=True, tag="pon"):
    """A seat took the target's discard, for a triplet with the tiles `consumed`."""


class CalledKan(Called, frozen=True, tag="daiminkan"):
    """A seat took the target's discard, for a kan with the tiles `consumed`."""


class ClosedKan(Event, frozen=True, tag="ankan"):
    """A seat laid down four tiles of its hand."""

    actor: Actor
    consumed: Consumed


class AddedKan(Event, frozen=True, tag="kakan"):
    """A seat added a tile to its pon. Others may win on it."""

    actor: Actor
    pai: Pai
    consumed: Consumed


class DoraTurned(Event, frozen=True, tag="dora"):
    """A kan's dora marker was turned up."""

    dora_marker: Marker


class Won(Event, frozen=True, kw_only=True, tag="hora"):
    """A seat won on the target's tile, or on its own draw if it is the target."""

    actor: Actor
    target: Target
    pai: Pai
    hora_tehais: Annotated[Tiles, Meta(description="The concealed tiles, without `pai`.")]
    melds: Annotated[tuple[Meld, ...], Meta(description="What the winner had laid down.")]
    dora_markers: Annotated[Tiles, Meta(description="Those that were face up.")]
    uradora_markers: Annotated[Tiles, Meta(description="Empty without riichi.")]
    yakus: Annotated[tuple[tuple[str, int], ...], Meta(description="Each name, with its han.")]
    fan: Annotated[int, Meta(description="The han in all; 13 for each yakuman.")]
    fu: Annotated[int, Meta(description="The minipoints.")]
    limit: Annotated[Limit | None, Meta(description="The limit that the hand reached, if any.")] = (
        None
    )
    hora_points: Annotated[int, Meta(description="The hand's value, before counters and sticks.")]
    pao: Annotated[Seat | None, Meta(description="The seat that is liable for the hand.")] = None
    deltas: Deltas
    scores: Scores


class HandDrawn(Event, frozen=True, tag="ryukyoku"):
    """Nobody won. Hands that are shown stand in `tehais`, and the others as "?"."""

    reason: Annotated[
        DrawReason,
        Meta(
            description="fanpai: the wall ran out. nagashimangan: the same, with a nagashi mangan. "
            "kyushukyuhai: nine terminals and honours. sufonrenta: four winds. suchareach: four "
            "riichi. sukaikan: four kans. sanchaho: a triple ron."
        ),
    ]
    tehais: Hands
    tenpais: Annotated[tuple[bool, ...], Meta(description="Who showed a ready hand.")]
    deltas: Deltas
    scores: Scores


class HandEnded(Event, frozen=True, tag="end_kyoku"):
    """The hand is settled."""


Ending = Won | HandDrawn
MahjongEvent = (
    HandStarted
    | TileDrawn
    | Discarded
    | RiichiDeclared
    | RiichiAccepted
    | CalledChi
    | CalledPon
    | CalledKan
    | ClosedKan
    | AddedKan
    | DoraTurned
    | Ending
    | HandEnded
)
