"""Who plays with whom. Without teams, every seat is a team of one."""

from collections import Counter
from typing import TypeVar

from gamenight_games.errors import InvalidValue
from gamenight_games.wire import Seat

T = TypeVar("T")


class Teams:
    """Teams are numbered in the order in which they take turns."""

    def __init__(self, listed: tuple[tuple[Seat, ...], ...] | None, seats: int) -> None:
        self.members = tuple((seat,) for seat in range(seats)) if listed is None else listed
        if fault := _fault(self.members, seats):
            raise InvalidValue("options.teams", f"options.teams {fault}")
        team_of = {seat: team for team, members in enumerate(self.members) for seat in members}
        self.of = tuple(team_of[seat] for seat in range(seats))

    def __len__(self) -> int:
        return len(self.members)

    def after(self, team: int) -> list[int]:
        """The other teams, in the order in which they follow this one."""
        return [(team + step) % len(self) for step in range(1, len(self))]

    def lineup(self, first_seat: Seat) -> tuple[Seat, ...]:
        """Who takes each team's first turn."""
        return tuple(first_seat if first_seat in seats else seats[0] for seats in self.members)

    def next_member(self, seat: Seat) -> Seat:
        """Who takes this team's turn after this seat has."""
        members = self.members[self.of[seat]]
        return members[(members.index(seat) + 1) % len(members)]

    def by_seat(self, by_team: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(by_team[team] for team in self.of)

    def by_team(self, by_seat: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(by_seat[members[0]] for members in self.members)


def _fault(teams: tuple[tuple[Seat, ...], ...], seats: int) -> str | None:
    if len(teams) < 2:
        return "needs at least two teams; leave it out to play without teams"
    if not all(teams):
        return "has a team with no seats"
    named = Counter(seat for members in teams for seat in members)
    for seat, times in named.items():
        if not 0 <= seat < seats:
            return f"names seat {seat}, but the seats are 0 to {seats - 1}"
        if times > 1:
            return f"names seat {seat} more than once"
    for seat in range(seats):
        if seat not in named:
            return f"leaves out seat {seat}; every seat must be in one team"
    return None
