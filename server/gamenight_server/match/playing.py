"""Commands from the players at a table: moves, chat, being ready, and the call for a rematch."""

from msgspec import msgpack

import gamenight_games
from gamenight_protocol import events
from gamenight_protocol.errors import (
    Forbidden,
    IllegalMove,
    NotYourTurn,
    StaleDecision,
    WrongStatus,
)
from gamenight_protocol.messages import BreakInfo
from gamenight_protocol.reading import fit
from gamenight_protocol.requests import Play
from gamenight_server.match import access
from gamenight_server.match.draft import Draft
from gamenight_server.match.limits import CHAT_LIMIT
from gamenight_server.match.model import Answer, Change, Digest, Match


def play(match: Match, now: float, token: Digest | None, request: Play, lost: bool) -> Change:
    """Make a player's move. `lost` says that it was made on a history that isn't the match's.

    The checks run in the promised order: token, shape, repeat, status, decision, rules.
    """
    seat = access.player(match, token)
    move = fit(request.move, match.game.move_type, at="move")
    answer = Answer(request.decision, msgpack.encode(move), match.version)
    last = match.last[seat]
    if last and last.decision == answer.decision and last.move == answer.move:
        return Change(match)
    if match.status != "playing":
        raise WrongStatus(f"moves need a match in play, and this one is {match.status}")
    if lost:
        raise StaleDecision("this move was made on another history: read the match again")
    _check_decision(match, seat, request.decision)
    draft = Draft(match, now)
    try:
        draft.move(seat, move, answer)
    except gamenight_games.IllegalMove as error:
        raise IllegalMove(str(error), rule=error.rule, tiles=error.tiles or None) from None
    return draft.done()


def _check_decision(match: Match, seat: int, decision: int) -> None:
    answered = match.answered[seat]
    if match.seats[seat].kind == "bot":
        raise NotYourTurn("you have resigned, and a bot plays your seat")
    if decision <= answered:
        raise StaleDecision(f"decision {decision} is closed: your next one is {answered + 1}")
    if match.seats[seat].kind == "away":
        raise NotYourTurn("a bot plays your seat while you are away: resume first")
    if seat not in match.deciders:
        raise NotYourTurn("you have nothing to decide now: wait for a prompt")
    if decision != answered + 1:
        raise NotYourTurn(f"your open decision is {answered + 1}, not {decision}")


def chat(match: Match, now: float, token: Digest | None, text: str) -> Change:
    seat = access.member(match, token)
    if seat is None:
        access.host(match, token)
        if not access.host_is_seatless(match):
            raise Forbidden("take your seat in the rematch first")
    if match.chats >= CHAT_LIMIT:
        raise WrongStatus(f"this match has had its {CHAT_LIMIT:,} lines of chat")
    draft = Draft(match, now)
    draft.update(chats=match.chats + 1)
    draft.announce(events.Announced(text) if seat is None else events.Chatted(seat, text))
    return draft.done()


def ready(match: Match, now: float, token: Digest | None) -> Change:
    """Changes nothing if the break has just ended, so that it is safe to send late or twice."""
    seat = access.player(match, token)
    if match.status != "playing":
        raise WrongStatus(f"only a match in play has breaks, and this one is {match.status}")
    if match.on_break is None or seat in match.on_break.ready:
        return Change(match)
    draft = Draft(match, now)
    draft.update(on_break=BreakInfo(match.on_break.until, (*match.on_break.ready, seat)))
    draft.announce(events.Ready(seat))
    if not is_anyone_unready(draft.match):
        draft.end_break()
    return draft.done()


def is_anyone_unready(match: Match) -> bool:
    ready = match.on_break.ready if match.on_break else ()
    return any(seat.kind == "player" and n not in ready for n, seat in enumerate(match.seats))


def announce_rematch(match: Match, now: float, follow_up: str) -> Change:
    if match.rematch:
        return Change(match)
    draft = Draft(match, now)
    draft.update(rematch=follow_up)
    draft.announce(events.Rematch(follow_up))
    return draft.done()
