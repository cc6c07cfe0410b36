"""Fills a database in bulk, with copies of the one match that it has.

All players have about as many matches at any size. The regular is in every hundredth match, and
only those have a state and a log, which nothing but an export reads.
"""

from sqlalchemy import Connection

MATCHES_EACH = 10  # matches for each player in the database; two sit in each
REGULARS_SHARE = 100
GAME = "farkle"


def fill(connection: Connection, matches: int, regular: str) -> None:
    players, run = matches // MATCHES_EACH, connection.exec_driver_sql

    def for_each_n(count: int, *statements: str) -> None:
        numbers = (
            "WITH RECURSIVE numbers(n) AS (SELECT CAST(2 AS BIGINT) "
            f"UNION ALL SELECT n + 1 FROM numbers WHERE n <= {count})"
        )
        for statement in statements:
            run(f"{numbers} {statement}")

    def player(number: str) -> str:
        return f"'player-with-number-' || (2 + ({number}) % {players})"

    if connection.dialect.name == "postgresql":
        run("SET LOCAL session_replication_role = replica")  # which skips checking foreign keys
    else:
        run("PRAGMA cache_size = -200000")
    folded = "'player' || replace(replace(CAST(n AS TEXT), '0', 'O'), '1', 'l')"
    rating = "1000 + n * 7919 % 100003 / 100.0"
    for_each_n(
        players,
        "INSERT INTO players (id, name, folded, looks, bot, banned, created, renamed) "
        f"SELECT {player('n - 2')}, 'Player ' || n, {folded}, {folded}, n % 50 = 0, false, 0, 0 "
        "FROM numbers",
        *(
            "INSERT INTO ratings "
            "(player, game, seats, rating, deviation, matches, settled, bot, hidden) "
            f"SELECT {player('n')}, '{game}', 2, {rating}, 60, 10, n % 3 > 0, n % 50 = 48, false "
            "FROM numbers"
            for game in (GAME, "heckmeck")
        ),
    )
    part = "INSERT INTO parts (match, player, game, seats, audience, outdated, change) SELECT n, "
    rest = f", '{GAME}', 2, 2, false, 1 FROM numbers"
    regulars = f"n % {REGULARS_SHARE} = 0"
    for_each_n(
        matches,
        "INSERT INTO matches (number, id, created, finished, version, summary) "
        "SELECT n, 'match-' || n, n, n, version, summary FROM numbers CROSS JOIN matches "
        "WHERE number = 1",
        part + player("n * 7919") + rest,
        part + player(f"n * 7919 + 1 + n / {players}") + rest,
        f"{part}'{regular}'{rest} WHERE {regulars}",
        "INSERT INTO states (match, state) SELECT n, state FROM numbers CROSS JOIN states "
        f"WHERE match = 1 AND {regulars}",
        "INSERT INTO pages (match, first, last, entries) SELECT n, first, last, entries "
        f"FROM numbers CROSS JOIN pages WHERE match = 1 AND {regulars}",
    )
    if connection.dialect.name == "postgresql":
        run("ANALYZE")  # as it does by itself in time. SQLite never does
