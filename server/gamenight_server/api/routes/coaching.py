"""Routes that advise on a position, or look back on a finished match."""

from msgspec import Raw
from msgspec.structs import replace

from gamenight_protocol.codec import encode
from gamenight_protocol.errors import Forbidden, NotYourTurn, WrongStatus
from gamenight_protocol.messages import Advice, Record, Replay, Review
from gamenight_protocol.requests import AskAdvice, Rewind
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.match import access, present

operations = Operations()


@operations.get(
    "/v1/matches/{match}/hint", token="needed", errors=[Forbidden, WrongStatus, NotYourTurn]
)
async def get_hint(call: Call) -> Advice:
    """Have the adviser rank the moves of your open decision, if the match allows hints."""
    call.limiter.advice.spend(call.address)
    match = await call.match()
    return await call.node.coach.hint(match, access.player(match, call.token), call.address)


@operations.post("/v1/games/{game}/advice", body=AskAdvice)
async def get_advice(call: Call, body: AskAdvice) -> Advice:
    """Rank the moves in any position that the game's pieces allow.

    For a position from a match, send its `setup.options` and your `seat` with the `view`. The
    operator can switch this off, and it is then `forbidden`.
    """
    if not call.node.store.orders.advice:
        raise Forbidden("this server's operator has switched advice on positions off")
    call.limiter.advice.spend(call.address)
    return await call.node.coach.advise(call.path["game"], body, call.address)


@operations.get("/v1/matches/{match}/review", token="needed", errors=[Forbidden, WrongStatus])
async def get_review(call: Call) -> Review:
    """See what each of your decisions in a finished match cost, beside the best move."""
    call.limiter.advice.spend(call.address)
    match = await call.match()
    return await call.node.coach.review(match, access.player(match, call.token), call.address)


@operations.get("/v1/matches/{match}/replay", query=Rewind, token="optional", errors=[WrongStatus])
async def get_replay(call: Call, query: Rewind) -> Replay:
    """Step through a finished match, as you or a spectator saw it."""
    call.limiter.advice.spend(call.address)
    match = await call.match()
    seat = access.viewer(match, call.token)
    return await call.node.coach.replay(match, seat, query.after, call.address)


@operations.get("/v1/matches/{match}/record", token="optional", errors=[WrongStatus])
async def get_record(call: Call) -> Record:
    """Get a finished match's seed and moves, with which anyone can check its dice and result."""
    match = await call.match()
    access.viewer(match, call.token)
    record, encoding = present.record(match, ()), call.encoding
    # Encoded as they are read. Thousands of decoded moves would have everybody wait for the
    # garbage collector, and then for their encoding.
    moves = await call.node.matches.moves_as(
        lambda move: Raw(encode(present.recorded(move), encoding)), match, call.address
    )
    return replace(record, moves=moves)
