"""What each entrant has had so far: meetings, byes, small tables and seats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

from gamenight_server.tournaments.rounds import Entrant, Round

ONE = 720_720  # a whole bye, small table or seat: every size of table up to 16 divides it


class Shares:
    """Byes, small tables and seats are counted beyond a fair share of the rounds attended.

    So a latecomer starts level, where a plain count would hand them the next of everything.
    """

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.meetings = Counter[tuple[Entrant, ...]]()
        self.byes = Counter[Entrant]()
        self.small_tables = Counter[Entrant]()
        self.seats: defaultdict[int, Counter[Entrant]] = defaultdict(Counter)
        for each in rounds:
            tables = [table.entrants for table in each.tables]
            seated = [entrant for table in tables for entrant in table]
            if each.bye is not None:
                _share(self.byes, [each.bye], [each.bye, *seated])
            full = max(map(len, tables), default=0)
            if short := [entrant for table in tables if len(table) < full for entrant in table]:
                _share(self.small_tables, short, seated)
            for table in tables:
                self.meetings.update(permutations(table, 2))
                for seat, entrant in enumerate(table):
                    _share(self.seats[seat], [entrant], table)


def _share(had: Counter[Entrant], given: Sequence[Entrant], among: Sequence[Entrant]) -> None:
    fair = ONE * len(given) // len(among)
    for entrant in among:
        had[entrant] -= fair
    for entrant in given:
        had[entrant] += ONE
