"""A named bot in processes of its own, where it can stall no socket and may even crash."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight_ai import BOTS
from gamenight_ai.arena import BadBot
from gamenight_cli.bot import jobs
from gamenight_cli.bot.jobs import Trial
from gamenight_games import GAMES
from gamenight_protocol import Move, State
from gamenight_protocol.client.guard import BotFailed
from gamenight_server.thinking.pool import JobFailed, Pool
from gamenight_server.thinking.thinker import WARM_UP

LOAD_SECONDS = 300  # for a user's imports, which may read a large model


class Mind:
    def __init__(self, name: str, workers: int, think_seconds: float) -> None:
        self._name = name.strip()
        self._think_seconds = think_seconds
        first_job = (jobs.load, (self._name,), LOAD_SECONDS) if self._is_imported else WARM_UP
        self._pool = Pool(workers, think_seconds, spare=0, first_job=first_job)

    async def close(self) -> None:
        await self._pool.close()

    async def decide(self, state: State) -> Move:
        assert state.prompt
        if len(state.prompt.moves) == 1 and not state.prompt.compose:
            return state.prompt.moves[0]
        try:  # each match has a budget of its own, and its turn
            asked = replace(state, events=[])
            return await self._pool.run(jobs.decide, self._name, asked, address=state.match)
        except JobFailed as error:
            raise BotFailed(self._explain(error)) from None

    async def games(self, asked: Sequence[str]) -> list[str]:
        """Those `asked`, once it is seen to play them, or else all that it can. Raises `BadBot`."""
        if not self._is_imported:
            return self._registered_for(asked)
        try:
            if fault := await self._pool.run(jobs.load, self._name):
                raise BadBot(fault)
        except JobFailed as error:
            raise BadBot(f"{self._name} could not be imported: {self._explain(error)}") from None
        trials = {game: await self._try_out(game) for game in asked or GAMES}
        for game in asked:
            if trials[game].faults >= max(1, trials[game].decisions):
                raise BadBot(
                    f"{self._name} can't play {game}: in a trial, every decision failed, the first "
                    f"at {trials[game].first_fault}"
                )
        if fit := list(asked) or [game for game, trial in trials.items() if not trial.faults]:
            return fit
        faults = "".join(f"\n  {game}: {trial.first_fault}" for game, trial in trials.items())
        raise BadBot(f"{self._name} failed a trial in every game; name its own with --game{faults}")

    @property
    def _is_imported(self) -> bool:
        return ":" in self._name

    def _registered_for(self, asked: Sequence[str]) -> list[str]:
        games = [game for game in asked or GAMES if self._name.lower() in BOTS[game]]
        if lacking := [game for game in asked if game not in games]:
            known = ", ".join(BOTS[lacking[0]])
            raise BadBot(f"a {lacking[0]} bot is one of {known}, module:Class, not {self._name!r}")
        if not games:
            raise BadBot(f"a bot is easy, normal, expert or module:Class, not {self._name!r}")
        return games

    async def _try_out(self, game: str) -> Trial:
        try:
            return await self._pool.run(jobs.try_out, self._name, game)
        except JobFailed as error:  # which says nothing of its other decisions
            return Trial(2, 1, self._explain(error))

    def _explain(self, error: JobFailed) -> str:
        if error.cause in ("overran", "waited"):
            return f"it took over {self._think_seconds:g} s"
        return "its process died" if str(error) == "died" else str(error).rstrip()
