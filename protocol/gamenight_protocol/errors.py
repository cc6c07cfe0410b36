"""Refusals: one exception class for each error code, raised by the server and the client alike."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct


class Error(Struct, frozen=True, omit_defaults=True, tag_field="type", tag="error"):
    """A refusal. Unless the code is `unavailable`, nothing was changed."""

    code: Annotated[str, Meta(description="What kind of refusal this is.")]
    message: Annotated[str, Meta(description="What was wrong, and what would be right.")]
    field: Annotated[
        str | None, Meta(description="The field at fault, as a dotted path: `options.target`.")
    ] = None
    rule: Annotated[
        str | None, Meta(description="A stable name for the rule that a move broke.")
    ] = None
    tiles: Annotated[
        tuple[str, ...] | None, Meta(description="The tiles that an illegal move went wrong on.")
    ] = None
    decision: Annotated[
        int | None, Meta(description="On a socket, the decision of the move that is refused.")
    ] = None
    retry_after: Annotated[
        float | None, Meta(description="How many seconds to wait before trying again.")
    ] = None


class ApiError(Exception):
    """Any refusal. A code that is newer than this package is raised as this class itself."""

    code: str = "unknown"
    status: ClassVar[int] = 500

    def __init__(
        self,
        message: str,
        *,
        field: str | None = None,
        rule: str | None = None,
        tiles: Iterable[str] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.rule = rule
        self.tiles = None if tiles is None else tuple(tiles)
        self.retry_after = retry_after

    def as_message(self, decision: int | None = None) -> Error:
        return Error(
            self.code, self.message, self.field, self.rule, self.tiles, decision, self.retry_after
        )

    @staticmethod
    def from_message(error: Error) -> "ApiError":
        raised = ERRORS.get(error.code, ApiError)(
            error.message,
            field=error.field,
            rule=error.rule,
            tiles=error.tiles,
            retry_after=error.retry_after,
        )
        raised.code = error.code
        return raised


class Malformed(ApiError):
    """The body or frame is not JSON or msgpack, or did not arrive in time."""

    code, status = "malformed", 400


class InvalidRequest(ApiError):
    """A field is missing, unknown, of the wrong type or out of range. `field` names it."""

    code, status = "invalid_request", 400


class BadToken(ApiError):
    """The token or key is wrong or revoked, or is missing where one is needed."""

    code, status = "bad_token", 401


class Forbidden(ApiError):
    """You lack the seat or right, your key, origin or address is refused, or advice is off."""

    code, status = "forbidden", 403


class NotFound(ApiError):
    """There is no such route, match or player. Matches expire, unless they are archived."""

    code, status = "not_found", 404


class MethodNotAllowed(ApiError):
    """The route doesn't take this HTTP method."""

    code, status = "method_not_allowed", 405


class MatchFull(ApiError):
    """There is no seat for you."""

    code, status = "match_full", 409


class NameTaken(ApiError):
    """A player has this name, or one that differs only by case, spacing or look-alike letters."""

    code, status = "name_taken", 409


class WrongStatus(ApiError):
    """It is too early or too late in the match for this."""

    code, status = "wrong_status", 409


class NotYourTurn(ApiError):
    """That decision is not open to you."""

    code, status = "not_your_turn", 409


class StaleDecision(ApiError):
    """That decision is closed, or was made on a history that the match doesn't have."""

    code, status = "stale_decision", 409


class TooLarge(ApiError):
    """The body is over the size limit."""

    code, status = "too_large", 413


class IllegalMove(ApiError):
    """The move is well formed, but against the rules. `rule` names the one that it broke."""

    code, status = "illegal_move", 422


class RateLimited(ApiError):
    """You are past a limit. Wait as long as `Retry-After` or `retry_after` says."""

    code, status = "rate_limited", 429


class NotConfigured(ApiError):
    """This needs a database, and the server's operator has given it none."""

    code, status = "not_configured", 501


class Unavailable(ApiError):
    """The server can't do this now. A move may or may not have been saved: send it again."""

    code, status = "unavailable", 503


class Unreachable(Unavailable):
    """Raised by the client alone, when no answer comes. The server may have had the request."""


ERRORS: dict[str, type[ApiError]] = {kind.code: kind for kind in ApiError.__subclasses__()}


def server_fault() -> Unavailable:
    """For a bug. As after any outage, a change may have been saved."""
    return Unavailable("the server has met a fault of its own", retry_after=5)
