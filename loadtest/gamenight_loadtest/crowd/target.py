"""The server under test, as the leading process has told every generator."""

import base64
import ssl
from dataclasses import dataclass, field
from functools import cache, cached_property
from urllib.parse import unquote, urlsplit

from gamenight_protocol.admin import LOAD_TEST_HEADER, NO_KEY


@cache
def tls_context() -> ssl.SSLContext:
    """One for all connections: reading the certificates for each would stall the generator."""
    return ssl.create_default_context()


@dataclass(frozen=True)
class Target:
    given: str = field(repr=False)  # its URL, perhaps with a proxy's password
    pool: str  # in which this run's quick players meet
    key: str = field(repr=False)  # the operator's, or empty

    @cached_property
    def url(self) -> str:
        parts = urlsplit(self.given)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

    @cached_property
    def headers(self) -> dict[str, str]:
        """For every request and socket."""
        headers, parts = {LOAD_TEST_HEADER: self.key or NO_KEY}, urlsplit(self.given)
        if parts.username is not None:
            login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
            headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
        return headers
