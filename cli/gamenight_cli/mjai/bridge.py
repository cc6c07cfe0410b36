"""Plays one seat of a match with an mjai bot, and with a stand-in wherever that fails."""

from collections.abc import Callable, Sequence

from gamenight_cli.mjai.decision import Decision
from gamenight_cli.mjai.dialects import Dialect, ask, is_answered, tell
from gamenight_cli.mjai.messages import GAME_EVENTS, Message, Numbering
from gamenight_cli.mjai.program import BotFault, Program
from gamenight_cli.mjai.trial import find_dialect
from gamenight_protocol import Match, Move, State

SEAT_MARK = "{seat}"
MOST_FAULTS_IN_A_ROW = 3


class Bridge:
    """`report` is given each fault in words. Without a `dialect`, the bot is tried for it."""

    def __init__(
        self,
        command: Sequence[str],
        dialect: Dialect | None,
        seconds: float,
        report: Callable[[str], None],
    ) -> None:
        self.decisions = 0
        self.stood_in = 0  # the decisions that were made for the bot
        self.dialect = dialect
        self._command, self._seconds, self._report = command, seconds, report
        self._program: Program | None = None
        self._numbering = Numbering(0)
        self._history: list[Message] = []
        self._told = 0  # how much of the history the running program has had
        self._chances = MOST_FAULTS_IN_A_ROW
        self._plan: list[Message] = []  # its last answer, and the moves that came with it
        self._warned = False

    async def play(self, match: Match) -> State:
        try:
            last = await match.play(self._decide)
            if self._program and self.dialect and last.result and not last.reset:
                self._hear(last)
                ending = self._numbering.end_game(last.result.scores)
                tell(self._program, self.dialect, [*self._history[self._told :], ending])
                await self._stop(gently=True)
            return last
        finally:
            await self._stop()

    async def _decide(self, state: State) -> Move:
        decision = Decision(state)
        self.decisions += 1
        self._numbering = Numbering(decision.view.round.first_dealer)
        self._hear(state)
        if state.reset or self._told == len(self._history):
            await self._stop()  # mjai can't take events back, or ask about one twice
        if self._chances:
            try:
                answer = await self._ask(state, decision)
                self._mind_the_length(state, answer)
                move = decision.meant_by(answer, self._numbering)
            except BotFault as fault:
                self._plan = []
                self._report(f"In {decision}, the bot {fault}")
                self._chances = self._chances - 1 if self.dialect else 0
                if not self._chances:
                    self._report("A stand-in plays the rest of the match.")
                    await self._stop()
            else:
                self._chances = MOST_FAULTS_IN_A_ROW
                return move
        self.stood_in += 1
        return decision.stand_in()

    def _hear(self, state: State) -> None:
        if state.reset:
            self._history.clear()
        events = (event for event in state.events if event["type"] in GAME_EVENTS)
        self._history += map(self._numbering.outward, events)

    async def _ask(self, state: State, decision: Decision) -> Message:
        events = self._history[self._told :]
        if not self._program:
            assert state.setup
            number = self._numbering.number_of(decision.seat)
            command = [part.replace(SEAT_MARK, str(number)) for part in self._command]
            start_game = self._numbering.start_game(state.seats, state.setup.options["length"])
            start_game["id"] = number
            self.dialect = self.dialect or await find_dialect(command, start_game, self._seconds)
            self._program = await Program.start(command, self._seconds)
            events = [start_game, *self._this_hand()]
        assert self.dialect
        self._told = len(self._history)
        if not is_answered(self.dialect, events[-1]):
            tell(self._program, self.dialect, events)
            return self._unasked(events[-1])
        try:
            self._plan = await ask(self._program, self.dialect, events)
        except BotFault:
            await self._stop()  # it is out of step, so the next decision starts it again
            raise
        return self._plan[0]

    def _unasked(self, event: Message) -> Message:
        if event["type"] == "kakan":  # another's, which asks only whether to win on it
            return {"type": "hora"}
        if len(self._plan) < 2 or self._plan[0].get("type") != event["type"]:
            raise BotFault(f"had named no discard to follow this {event['type']}")
        del self._plan[0]
        return self._plan[0]

    def _mind_the_length(self, state: State, answer: Message) -> None:
        """Mortal is known by its name, or by the figures that come with its moves."""
        assert state.setup
        length, meta = state.setup.options["length"], answer.get("meta")
        named = any("mortal" in part.lower() for part in self._command)
        is_mortal = named or (isinstance(meta, dict) and {"q_values", "mask_bits"} <= meta.keys())
        if is_mortal and length != "south" and not self._warned:
            self._warned = True
            self._report(
                f"Warning: Mortal assumes a south game, and this match's length is {length}, "
                "so it will misjudge when the game ends. For a new match, give --length south."
            )

    def _this_hand(self) -> list[Message]:
        types = [message["type"] for message in self._history]
        return self._history[len(types) - 1 - types[::-1].index("start_kyoku") :]

    async def _stop(self, gently: bool = False) -> None:
        if program := self._program:
            self._program = None
            await program.stop(gently)
