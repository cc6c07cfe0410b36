"""Has jansou replay our mjai logs, and compares its results and its next hands with ours.

python -m tests.games.mahjong.replays 300
"""

import json
from collections import Counter
from dataclasses import replace
from random import Random

from jansou.core.tiles import Wind
from jansou.game.events import Ryuukyoku, RyuukyokuKind, ScoreChange, Win
from jansou.game.flow import DealOutcome, Position
from jansou.game.progression import advance, rank, settle_deposits
from jansou.io.mjai import parse_mjai
from jansou.io.replay import replay_round_decisions

from gamenight_cli.mjai.log import log_of_table
from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.hand import waits_of
from gamenight_games.mahjong.tiles import alike
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.messages import SeatInfo
from tests.games.mahjong.seekers import seek
from tests.games.mahjong.survey import survey

REASONS = {
    RyuukyokuKind.EXHAUSTIVE: "fanpai",
    RyuukyokuKind.NAGASHI: "nagashimangan",
    RyuukyokuKind.NINE_TERMINALS: "kyushukyuhai",
    RyuukyokuKind.FOUR_WINDS: "sufonrenta",
    RyuukyokuKind.FOUR_RIICHI: "suchareach",
    RyuukyokuKind.FOUR_KANS: "sukaikan",
    RyuukyokuKind.TRIPLE_RON: "sanchaho",
}


def log_from(table):
    return log_of_table(table, [SeatInfo("bot", "Wren")] * 4)


def check_hand(table):
    """For a table whose first hand is over: jansou allows its moves, and settles it alike."""
    log = log_from(table)
    _settle(parse_mjai(log), 0, _hands(log)[0])


def check_match(log):
    """What the match held, by name."""
    paifu, hands = parse_mjai(log), _hands(log)
    is_east = json.loads(log.splitlines()[0])["kyoku_first"] == 4
    rules = replace(paifu.rules, game_length=Wind.EAST if is_east else Wind.SOUTH)
    position, scores, seen = Position(0, Wind.EAST, 1, 0), [25_000] * 4, Counter(matches=1)
    for number, hand in enumerate(hands):
        assert position, "for jansou the game is over"
        start = [hand[0][field] for field in ("oya", "bakaze", "kyoku", "honba", "scores")]
        wind = position.round_wind.name[0]
        assert start == [position.dealer, wind, position.round_number, position.honba, scores]
        assert 1000 * hand[0]["kyotaku"] == 100_000 - sum(scores)
        outcome, scores = _settle(paifu, number, hand)
        extra = position.round_wind > rules.game_length
        following = advance(position, outcome, scores, rules, in_extension=extra).position
        if following and _stops_when_ready(position, outcome, scores, rules):
            following, seen["a ready dealer stops"] = None, 1
        seen.update({"hands": 1, "extra hands": extra, "repeats": outcome.dealer_repeats})
        seen["ready for a fifth copy"] += bool(_ready_for_a_fifth_copy(hand))
        position = following
    assert not position, "for jansou the game goes on"
    assert list(paifu.final_scores) == settle_deposits(scores, 100_000 - sum(scores), rules)
    seen.update({"busts": min(scores) < 0, "sticks left": sum(scores) < 100_000})
    return seen


def _stops_when_ready(position, outcome, scores, rules):
    """Tenhou stops a last dealer who leads when ready, too. jansou stops one only after a win."""
    is_last = (position.round_wind, position.round_number) >= (rules.game_length, 4)
    is_ready = outcome.is_draw and outcome.dealer_repeats and not outcome.is_abortive
    return is_last and is_ready and rank(scores)[0] == position.dealer and max(scores) >= 30_000


def _ready_for_a_fifth_copy(hand):
    """The seats whose melds hold the last copies of their waits: ready on Tenhou, not in jansou."""
    drawn = hand[-2]
    if drawn.get("reason") != "fanpai":
        return set()
    seats = set()
    for seat, concealed in enumerate(drawn["tehais"]):
        held = list(concealed)
        for meld in hand:
            if meld.get("actor") == seat and "consumed" in meld:
                held += meld["consumed"] if meld["type"] != "kakan" else []
                held += [meld["pai"]] if "pai" in meld else []
        if drawn["tenpais"][seat] and all(len(alike(held, w)) == 4 for w in waits_of(concealed)):
            seats.add(seat)
    return seats


def _hands(log):
    hands = []
    for message in map(json.loads, log.splitlines()[1:-1]):
        if message["type"] == "start_kyoku":
            hands.append([])
        hands[-1].append(message)
    return hands


def _settle(paifu, number, hand):
    """jansou's outcome and scores, once they are known to be ours."""
    events = []
    list(replay_round_decisions(paifu, number, observe=events.append))
    wins = [event for event in events if isinstance(event, Win)]
    draws = [event for event in events if isinstance(event, Ryuukyoku)]
    ours = [message for message in hand if message["type"] in ("hora", "ryukyoku")]
    theirs = [*map(_their_win, wins), *(REASONS[each.kind] for each in draws)]
    assert [each.get("reason") or _our_win(each) for each in ours] == theirs
    scores, dealer = ours[-1]["scores"], hand[0]["oya"]
    changes = [list(event.scores) for event in events if isinstance(event, ScoreChange)]
    if fifth := _ready_for_a_fifth_copy(hand):
        ready = {seat for seat in range(4) if ours[-1]["tenpais"][seat]}
        assert draws[0].counted_ready == ready - fifth
        return DealOutcome((), dealer in ready, is_draw=True), scores
    assert changes == [scores] or (not changes and not any(ours[-1]["deltas"]))
    if wins:
        winners = tuple(win.seat for win in wins)
        return DealOutcome(winners, dealer in winners, is_draw=False), scores
    repeats = not changes or dealer in draws[0].counted_ready
    return DealOutcome((), repeats, is_draw=True, is_abortive=not changes), scores


def _our_win(won):
    value = None if won["fan"] >= 13 else (won["fan"], won["fu"])
    return won["actor"], won.get("pao"), value


def _their_win(win):
    result = win.result
    value = None if result.is_yakuman or result.han >= 13 else (result.han, result.fu.total)
    return win.seat, win.liable_seat, value


def played_match(seed):
    random = Random(seed)
    options = MahjongOptions(length=("east", "south")[seed % 3 == 2], first_seat="random")
    table = Playthrough(Mahjong(options), str(seed))
    while not table.outcome:
        seat = table.deciders[0]
        table.play(seat, seek(table, seat, random))
    return table


if __name__ == "__main__":
    survey(lambda seed: check_match(log_from(played_match(seed))))
