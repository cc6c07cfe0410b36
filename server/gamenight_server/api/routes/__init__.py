"""Every route of the API, in groups."""

from gamenight_server.api.routes import (
    accounts,
    admin,
    coaching,
    health,
    hosting,
    organising,
    players,
    playing,
    seating,
    tournaments,
)

GROUPS = {
    "Finding a table": seating.operations,
    "Hosting": hosting.operations,
    "Playing": playing.operations,
    "Advice and looking back": coaching.operations,
    "Players": players.operations,
    "Signing up and in": accounts.operations,
    "Tournaments": tournaments.operations,
    "Organising a tournament": organising.operations,
    "Health": health.operations,
}
ADMIN_GROUPS = {"For the operator": admin.operations}  # only on a server that has a key
OPERATIONS = [operation for group in GROUPS.values() for operation in group]
EVERY_OPERATION = [*OPERATIONS, *admin.operations]
