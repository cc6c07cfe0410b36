"""Examples of the protocol's messages and errors, from a short match under the real commands."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from gamenight_ai import lineup
from gamenight_games import GAMES
from gamenight_protocol import admin, errors, events, messages, requests
from gamenight_protocol.codec import Encoding, decode
from gamenight_protocol.errors import ApiError
from gamenight_protocol.reading import read
from gamenight_server.match import access, opening, playing, present, seating
from gamenight_server.match.games import catalogue
from gamenight_server.match.model import Change, Entry, Match
from gamenight_server.play.credentials import Credentials, rematch_id
from gamenight_server.reference.player_examples import PLAYER, player_examples
from gamenight_server.reference.sampling import structs_within
from gamenight_server.reference.tournament_examples import tournament_examples
from gamenight_server.settings import WEEK, Limits
from gamenight_server.store import keys
from gamenight_server.thinking import jobs, replays

NOW = 1_800_000_000.25
SEED = "5e" * 32


class ExampleMatch:
    """Ada hosts the first of the games, and makes a move. Then everybody leaves."""

    def __init__(self) -> None:
        kind = next(iter(GAMES.values()))
        seats = ("open", "reserved", *["bot"] * (kind.min_seats - 2))
        self.request = requests.NewMatch(kind.id, seats, "Ada", public=True, hints=True)
        self.ada = Credentials("Ada's key", "create", self.request)
        self.grace = Credentials("Grace's key", "join", self.request)
        self.key = self.ada.seat_key(1)
        self.log: list[Entry] = []
        self.waiting = self._note(
            opening.from_request(
                self.request,
                NOW,
                match_id=self.ada.match_id,
                seed=SEED,
                token=self.ada.digest,
                key_for=lambda _: access.digest(self.key),
            )
        )
        self.started = self._note(
            seating.join(self.waiting, NOW, "Grace", self.grace.digest, key=access.digest(self.key))
        )
        move = to_builtins(self.started.game.choices(self.started.state, 0).moves[0])
        self.play = requests.Play(1, move)  # with no mark, it fits any new match
        self.moved = self._note(playing.play(self.started, NOW, self.ada.digest, self.play, False))
        self.state = present.state(self.moved, 0, self.log[-1:], NOW, ack=1, with_setup=True)
        alone = self._note(seating.leave(self.moved, NOW, self.grace.digest))
        self.finished = self._note(seating.leave(alone, NOW, self.ada.digest))

    def _note(self, change: Change) -> Match:
        self.log += [entry for entry in change.entries if entry.version]
        return replace(change.match, expires=NOW + WEEK)

    def messages(self) -> dict[type[Struct], Struct]:
        """One value of each struct."""
        told = [*self._requests(), *self._answers(), *self._events(), *self._admin()]
        told += player_examples(self.finished, NOW)
        told += tournament_examples(self.finished.game, NOW)
        parts = (part for each in reversed(told) for part in structs_within(each))
        inner = [part for part in parts if isinstance(part, messages.Message)]
        return {type(each): each for each in (*inner, *told)}

    def _requests(self) -> Iterator[Struct]:
        game, play = self.request.game, self.play
        yield requests.NewMatch(
            game, ("open", *["bot:expert"] * (len(self.state.seats) - 1)), "Ada"
        )
        yield requests.Join("Grace")
        yield requests.ChooseSeat(1)
        yield requests.QuickMatch(game, "Ada")
        yield play
        yield requests.Chat("Good luck!")
        yield requests.AskAdvice(to_builtins(self.state.view))
        yield requests.Hello(self.ada.token, after=0)
        yield requests.PlayFrame(play.decision, play.move)
        yield requests.ChatFrame("Good luck!")
        yield requests.Resume()
        yield requests.Ping()

    def _answers(self) -> Iterator[Struct]:
        match, games = self.moved, catalogue()
        rules = jobs.Rules.of(match.game)
        yield self.state
        yield replace(games, games=games.games[:1])
        yield messages.HostTicket(match.id, 0, self.ada.token, [])
        yield messages.Invite(1, self.key)
        yield messages.BreakInfo(NOW + 30, (0,))
        yield messages.Ticket(match.id, 1, self.grace.token)
        yield messages.Lobby([present.listing(self.waiting)], None)
        yield jobs.advise(
            rules, lineup(rules.game).adviser, jobs.Question.of(match.game, match.state, 0)
        )
        start = replays.Bookmark(rules, SEED)
        [(unit, verdict)] = jobs.judge(rules, replays.decisions(start, self.log, 0)[0])
        yield messages.Review(unit, [verdict])
        yield messages.Replay(replays.moments(start, self.log, 0, after=0, most=2)[0])
        yield present.record(self.finished, [move for entry in self.log for move in entry.moves])
        yield messages.Pong(match.version, NOW)
        yield messages.Health("ok")
        yield self.refusals()[errors.InvalidRequest.code].as_message()

    def _admin(self) -> Iterator[Struct]:
        match, address = self.waiting, "192.0.2.7"
        seats = present.seats(match)
        found = admin.Surveyed(match.id, match.game.id, match.status, seats, NOW, True, address)
        yield admin.SurveyPage([found], None)
        yield from (admin.NewBlock(address, "abusive names"), admin.Unblock(address))
        yield admin.SwitchAdvice(False)
        yield from (admin.Ban(True), admin.Rename("Countess"), admin.Standing(PLAYER, "Ada", True))
        yield admin.Orders(True, [admin.Block(f"{address}/32", NOW, "abusive names")])

    def _events(self) -> Iterator[Struct]:
        yield from (events.Joined(1, "Grace"), events.Started(0), events.Chatted(0, "Good luck!"))
        yield from (events.TimedOut(1), events.Away(1), events.Resumed(1), events.Left(1))
        yield from (events.Removed(1), events.Resigned(1), events.MovedDevice(1), events.Ready(1))
        yield from (events.HostChanged(1), events.Paused(), events.Unpaused(), events.BreakEnded())
        yield from (events.ClockRestarted(), events.Announced("Lunch is at one."))
        yield events.Declined(1, "Only rated matches, please.")
        yield events.Finished(present.result(self.finished))
        yield events.Rematch(rematch_id(self.finished))

    def refusals(self) -> dict[str, ApiError]:
        """One for each code. All but the HTTP layer's own are really provoked."""
        ada, grace = self.ada.digest, self.grace.digest

        def play(token: bytes, **changes: Any) -> Change:
            return playing.play(self.moved, NOW, token, replace(self.play, **changes), False)

        assert self.state.prompt is not None
        mistakes: list[Callable[[], object]] = [
            partial(decode, "{'game'}", Encoding.JSON),
            partial(read, {"game": self.request.game, "bot_delay_ms": -1}, requests.NewMatch),
            partial(access.member, self.moved, None),
            partial(access.host, self.moved, grace),
            partial(keys.read_id, "nonsense"),
            partial(seating.join, self.moved, NOW, "Edsger", b""),
            partial(present.result, self.moved),
            partial(play, grace),
            partial(play, ada, move=to_builtins(self.state.prompt.moves[0])),
            partial(play, ada, decision=2),
        ]
        found = [
            *map(_refusal_of, mistakes),
            errors.MethodNotAllowed("this route takes POST"),
            errors.NameTaken('"Ada" is taken, or too like a name that is', field="name"),
            errors.NotConfigured("this server has no database"),
            errors.TooLarge(f"a body may have at most {Limits().body_bytes} bytes"),
            errors.RateLimited("too many lines of chat: wait 1.5 s", retry_after=1.5),
            errors.Unavailable("this server is stopping", retry_after=1),
        ]
        return {error.code: error for error in found}


def _refusal_of(mistake: Callable[[], object]) -> ApiError:
    try:
        mistake()
    except ApiError as error:
        return error
    raise AssertionError(f"an example of a mistake wasn't refused: {mistake}")
