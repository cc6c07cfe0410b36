"""Checks that come before any route or socket: who is calling, and from which site."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from gamenight_protocol.admin import NO_KEY
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import Forbidden, InvalidRequest
from gamenight_server.api.admin_key import check_key
from gamenight_server.api.call import LOAD_TEST
from gamenight_server.api.limits import Rate
from gamenight_server.match.access import digest
from gamenight_server.settings import Settings
from gamenight_server.store.orders import Network, StandingOrders
from gamenight_server.tester import TESTER

RawHeaders = dict[bytes, bytes]  # of a repeated header, the last

# A block spares these, so that a wide one can neither stop the probes nor lock the operator out.
NEVER_BLOCKED = ("/healthz", "/readyz", "/metrics", "/v1/admin/")
SUBSCRIBER_BITS = 64


class Gate:
    def __init__(self, settings: Settings, orders: StandingOrders, guesses: Rate) -> None:
        self._key = settings.admin_digest
        self._guesses = guesses
        self._orders = orders
        self._origins = settings.origins
        self._proxies = tuple(map(ipaddress.ip_network, settings.proxies))
        self._is_proxy = lru_cache(maxsize=4096)(self._is_among_proxies)

    def admit(self, headers: RawHeaders, peer: str, path: str = "") -> str:
        """The address that the caller's limits are counted by, or a refusal."""
        if self._origins and b"origin" in headers:
            self._check_origin(headers)
        address = self._address_of(headers, peer)
        if self._orders.blocks and not path.startswith(NEVER_BLOCKED):
            self.check_block(address)
        if LOAD_TEST in headers and (key := headers[LOAD_TEST].decode("latin-1").strip()) != NO_KEY:
            check_key(digest(key), self._key, self._guesses, address)
            return TESTER
        return address

    def direct_address(self, peer: str) -> str:
        """Empty for a proxy, whose connections are everybody's."""
        return "" if self._proxies and self._is_proxy(peer) else subscriber(peer)

    def check_block(self, address: str) -> None:
        if address != TESTER and self._orders.block_on(address):
            raise Forbidden("this server's operator has blocked your address")

    def _address_of(self, headers: RawHeaders, peer: str) -> str:
        if self._proxies and b"x-forwarded-for" in headers and self._is_proxy(peer):
            # The proxy wrote only the last. Those before it are whatever the client sent.
            forwarded = headers[b"x-forwarded-for"].rpartition(b",")[2].strip()[:64]
            return subscriber(_without_port(forwarded.decode("latin-1"))) or subscriber(peer)
        return subscriber(peer)

    def _check_origin(self, headers: RawHeaders) -> None:
        """CORS only hides answers from other sites, and skips sockets. This refuses both alike."""
        origin = headers[b"origin"].lower()
        own_page = origin.partition(b"://")[2] == headers.get(b"host", b"?").lower()
        if not own_page and origin.decode("latin-1") not in self._origins:
            named = quote(headers[b"origin"].decode("latin-1"))
            raise Forbidden(f"this server doesn't take calls from {named}")

    def _is_among_proxies(self, peer: str) -> bool:
        address = _read_address(peer)
        return address is not None and any(address in network for network in self._proxies)


@lru_cache(maxsize=4096)
def subscriber(host: str) -> str:
    """An IPv4 address, or an IPv6 one's /64, which one subscriber has. Empty if it is neither."""
    address = _read_address(host)
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Address(int(address) >> SUBSCRIBER_BITS << SUBSCRIBER_BITS))
    return str(address or "")


def _read_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return (isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped) or address


def _without_port(host: str) -> str:
    """Some balancers forward `192.0.2.1:5000` or `[2001:db8::1]:5000`."""
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host.partition(":")[0] if host.count(":") == 1 else host


def read_network(text: str, field: str) -> Network:
    """A network of whole subscribers, from an address or network as an operator would write it."""
    host, slash, length = text.strip().partition("/")
    address = _read_address(_without_port(host))
    try:
        given = ipaddress.ip_interface(f"{address}{slash}{length}")
    except ValueError:
        raise InvalidRequest(
            f"{field} must be like 192.0.2.7, 192.0.2.0/24 or 2001:db8::/48, not {quote(text)}",
            field=field,
        ) from None
    network: Network = given.network
    if network.prefixlen >= SUBSCRIBER_BITS:
        return ipaddress.ip_network((subscriber(str(given.ip)), SUBSCRIBER_BITS))
    if given.ip != network.network_address:
        message = f"{field} may mean {given.ip} alone or all of {network}: give one of those"
        raise InvalidRequest(message, field=field)
    return network


def read_origin(text: str) -> str:
    """An origin as a browser would send it, from one as an operator would write it."""
    parts = urlsplit(text.strip().lower())
    if not parts.scheme or not parts.netloc or parts.path.strip("/"):
        raise ValueError(f"an origin is a scheme and a host, as in https://example.org, not {text}")
    usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme, "")
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
