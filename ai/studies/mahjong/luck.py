"""How much a hand's draws did for a seat's standing, by a rough count that sees every hand.

Each term is whether a draw was of some kinds, less the share of those kinds in the wall, times a
guess at what that is worth. So it averages exactly zero however poor the guess is, and to take it
from a result narrows the interval without moving the mean.
"""

from gamenight_ai.mahjong.packed import EVERY, ONE, count_in, mask_of, pack
from gamenight_ai.mahjong.plans import CLOSED
from gamenight_ai.mahjong.stakes import stakes_of
from gamenight_games.mahjong.furiten import is_furiten
from gamenight_games.mahjong.state import Player, State
from gamenight_games.mahjong.table import SEATS, seats_after
from gamenight_games.mahjong.tiles import INDEX, RED_FIVES, dora_of, without
from gamenight_games.playthrough import Playthrough
from studies.mahjong.seats import GAME

CLAIMS = (1, 0.38, 0.17, 0.08, 0.04, 0.02, 0.01)  # on the win, by the tiles that a hand lacks
NO_WIN = 0.35  # the wall's claim
USUAL_WAIT = 1 / 22  # as a share of the wall


def luck_in(table: Playthrough, seat: int) -> float:
    """Over the table's first hand."""
    return sum(
        of_draw(state, seat)
        for state in table.shown
        if state.deals == 1 and state.drawn and not (state.over or state.after_kan)
        if state.player.riichi != "declared"
    )


def of_draw(state: State, seat: int) -> float:
    assert state.drawn
    drawer, drawn, left = state.turn, state.drawn, state.tiles_left + 1
    wall, stakes = (
        pack([drawn, *state.wall.live]),
        stakes_of(state.round, GAME.options.length, seat),
    )
    hands = [list(player.hand) for player in state.players]
    hands[drawer] = list(without(hands[drawer], [drawn]))
    seated = list(zip(hands, state.players, strict=True))
    gaps = [CLOSED.gap(pack(hand), 4 - len(player.melds)) for hand, player in seated]
    hans = [_han(state, hand, player) for hand, player in seated]

    def surprise(kinds: int) -> float:
        return bool(ONE[INDEX[drawn]] & kinds) - count_in(wall, kinds) / left

    def claim(lacking: int) -> float:
        return CLAIMS[min(lacking, len(CLAIMS)) - 1] * min(left / (12 * lacking), 1)

    def gain(winner: int, target: int) -> float:
        return stakes.gain(hans[winner], 30, winner, target)

    claims = [
        claim(lacking) * (count_in(wall, masks & EVERY) / left / USUAL_WAIT if lacking == 1 else 1)
        for lacking, masks in gaps
    ]
    wins = [0.2 * (gain(w, w) + sum(gain(w, each) for each in range(SEATS))) for w in range(SEATS)]
    total = sum(claims) + NO_WIN
    expected = sum(share * win for share, win in zip(claims, wins, strict=True)) / total
    lacking, useful = gaps[drawer][0], gaps[drawer][1] & EVERY
    if lacking == 1:
        luck = 1.1 * surprise(useful) * (gain(drawer, drawer) - expected)
    else:
        more = (claim(lacking - 1) - claims[drawer]) * (1 if lacking == 2 else 0.6)
        luck = surprise(useful) * more / (total + more) * (wins[drawer] - expected)
    for other in seats_after(drawer):
        player = state.players[other]
        if player.waits and not is_furiten(player) and (lacking == 1 or not player.riichi):
            thrown = 0.93 if state.player.riichi else 0.35  # how often such a draw is discarded
            dealt_in = surprise(mask_of(player.waits) & ~useful)
            luck += thrown * dealt_in * (gain(other, drawer) - expected)
    return luck


def _han(state: State, hand: list[str], player: Player) -> int:
    tiles = [*hand, *(tile for meld in player.melds for tile in meld.tiles)]
    doras = sum(count_in(pack(tiles), mask_of([dora_of(each)])) for each in state.wall.face_up)
    base = 1 + player.is_closed * (1 + bool(player.riichi or not player.waits))
    return base + doras + sum(tile in RED_FIVES for tile in tiles)
