"""Points and places, worked out afresh from the rounds, so that a correction needs no undoing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

from msgspec import Struct

from gamenight_ai.arena.intervals import win_interval
from gamenight_server.tournaments.rounds import Entrant, Result, Round

BYE = Fraction(1, 2)


class Standing(Struct, frozen=True):
    entrant: Entrant
    place: int  # shared by those equal in points and score
    points: float
    score: int
    played: int  # tables with a result, forfeited ones too, but no byes
    byes: int
    forfeits: int
    mean: float | None  # points at a table; None before the first
    interval: tuple[float, float]  # of the mean, at 95%
    clear_lead: bool  # the interval lies above those of all who come after and have played


def table_points(result: Result, entrants: int) -> list[Fraction]:
    """The share of the other entrants that each finished above, with a tie as half.

    Fillers don't count, or a table with weak ones would be worth more than the others.
    A forfeit earns nothing, not even a tie with another.
    """
    stayed = {seat: result.places[seat] for seat in range(entrants) if seat not in result.forfeits}
    points = [Fraction(0)] * entrants
    for seat, place in stayed.items():
        above = sum(other < place for other in stayed.values())
        level = sum(other == place for other in stayed.values()) - 1
        points[seat] = 1 - Fraction(2 * above + level, 2 * (entrants - 1))
    return points


def standings(entrants: Sequence[Entrant], rounds: Sequence[Round]) -> list[Standing]:
    """These entrants, best first, and equals in the order given. A table counts once it ends."""
    earned: defaultdict[Entrant, list[Fraction]] = defaultdict(list)
    scores, forfeits = Counter[Entrant](), Counter[Entrant]()
    for table in (table for each in rounds for table in each.tables):
        if result := table.result:
            for seat, share in enumerate(table_points(result, len(table.entrants))):
                entrant = table.entrants[seat]
                earned[entrant].append(share)
                scores[entrant] += result.scores[seat]
                forfeits[entrant] += seat in result.forfeits
    byes = Counter(each.bye for each in rounds)
    # Fractions, since three thirds must tie with two halves.
    merit = {each: (sum(earned[each], BYE * byes[each]), scores[each]) for each in entrants}
    order = sorted(entrants, key=merit.__getitem__, reverse=True)
    places: dict[tuple[Fraction, int], int] = {}
    for place, entrant in enumerate(order, 1):
        places.setdefault(merit[entrant], place)

    rows: list[Standing] = []
    highs_below: float | None = None
    for entrant in reversed(order):
        shares = [float(share) for share in earned[entrant]]
        low, high = win_interval(shares) if shares else (0.0, 1.0)
        rows.append(
            Standing(
                entrant=entrant,
                place=places[merit[entrant]],
                points=float(merit[entrant][0]),
                score=scores[entrant],
                played=len(shares),
                byes=byes[entrant],
                forfeits=forfeits[entrant],
                mean=fmean(shares) if shares else None,
                interval=(low, high),
                clear_lead=highs_below is not None and low > highs_below,
            )
        )
        if shares:
            highs_below = max(high, highs_below or 0.0)
    return rows[::-1]
