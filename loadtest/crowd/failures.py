"""What counts as a failure."""


class Failure(Exception):
    """Ends a user's match. Locust groups failures by their text, so it holds no ids."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class Refused(Failure):
    """The server answered with an error."""

    def __init__(self, what: str, code: str) -> None:
        super().__init__("rate limited" if code == "rate_limited" else f"refused {what}", code)
        self.code = code
