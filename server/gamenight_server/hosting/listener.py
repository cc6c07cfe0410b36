"""The listening socket, whose options every connection inherits."""

import errno
import socket
import sys
from contextlib import suppress

from gamenight_server.settings import CannotStart

BACKLOG = 4096
BUFFER_BYTES = 64 * 1024  # the kernel would let a stalled connection hold megabytes
UNDELIVERED_MS = 60_000  # after which the kernel gives up on a peer that takes nothing


def listen(host: str, port: int) -> socket.socket:
    host = host.removeprefix("[").removesuffix("]")  # as an IPv6 address stands in a URL
    try:
        family, *_, place = socket.getaddrinfo(
            host, port, socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM
        )[0]
        everywhere = place[0] == "::" and socket.has_dualstack_ipv6()  # so IPv4 as well
        listener = socket.create_server(
            place, family=family, backlog=BACKLOG, dualstack_ipv6=everywhere
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(
                f"port {port} is in use on {host}: stop what has it, or pass another --port"
            ) from None
        raise CannotStart(f"can't listen on {host}, port {port}: {error}") from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNDELIVERED_MS)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_many_files() -> None:
    """Every socket is a file, and the usual allowance is 1,024."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 1 << 16 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
