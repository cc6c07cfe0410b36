"""What counts as a failure."""

from gamenight_loadtest.judging import names

BUSY = ("unavailable", "HTTP 502", "HTTP 503", "HTTP 504")


class Failure(Exception):
    """Ends a user's match. Locust groups failures by their text, so it holds no ids."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class Refused(Failure):
    """The server answered with an error."""

    def __init__(self, what: str, code: str) -> None:
        if code in BUSY:
            kind = names.NO_ADVICE if what in (names.HINT, names.ADVICE) else names.UNAVAILABLE
        else:
            kind = names.RATE_LIMITED if code == "rate_limited" else f"refused {what}"
        super().__init__(kind, f"{what}: {code}")
        self.code = code
