"""Real Redis processes as a Sentinel group or a Cluster, with passwords and TLS throughout.

Each calls from a loopback address of its own and is reached through a proxy, so that any of them
can be cut off from any other.
"""

import itertools
import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import quote, urlencode

import redis

from tests.harness.proxy import Proxy
from tests.harness.redis_server import RedisServer, free_port, redis_program
from tests.harness.waiting import PATIENCE, eventually

PASSWORD = "p@ss/w:rd%#?"  # each of these signs means something in a URL
SENTINEL_PASSWORD = "w&tch=word"
SERVICE = "matches"
SLOTS = 16384
# How long a silence counts as a failure. Less would have a busy machine fail over by itself.
FAILURE_MS = 3000

_SOURCES = itertools.cycle(f"127.0.2.{number}" for number in range(1, 255))


class Certificates:
    """An authority, and one certificate for 127.0.0.1 that servers and clients both show."""

    def __init__(self, folder):
        import trustme  # the quick tests do without

        folder.mkdir(parents=True)
        authority = trustme.CA()
        self.authority, self.own = folder / "authority.pem", folder / "own.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.own)
        self.parameters = {"ssl_ca_certs": self.authority, "ssl_certfile": self.own}

    def settings(self):
        """For a Redis that speaks TLS on a port of its own. Tests give orders on the plain one."""
        return {
            "tls_port": free_port(),
            "tls_cert_file": self.own,
            "tls_key_file": self.own,
            "tls_ca_cert_file": self.authority,
            "tls_replication": "yes",
        }


class NoCertificates:
    """For traps that must read what passes."""

    def __init__(self):
        self.parameters = {}

    def settings(self):
        return {}


class Member(RedisServer):
    """Others know it by the port of its `proxy`."""

    def __init__(self, folder, certificates, executable=None, **settings):
        self.source, self.proxy = next(_SOURCES), Proxy(None)
        self.proxies = [self.proxy]
        settings |= certificates.settings() | {
            "requirepass": PASSWORD,
            "masterauth": PASSWORD,
            "bind_source_addr": self.source,
            "replica_announce_port": self.proxy.port,
            "repl_diskless_sync_delay": 0,
        }
        if "cluster_port" in settings:
            self.bus = Proxy(settings["cluster_port"])
            self.proxies.append(self.bus)
            settings |= {
                "cluster_announce_ip": "127.0.0.1",
                "cluster_announce_tls_port": self.proxy.port,
                "cluster_announce_bus_port": self.bus.port,
            }
        super().__init__(folder, executable, **settings)
        self.proxy.target_port = settings.get("tls_port", self.port)

    def __exit__(self, *_):
        self.kill()
        for proxy in self.proxies:
            proxy.__exit__()


def url_of(kind, members, certificates, path="", **parameters):
    hosts = ",".join(f"127.0.0.1:{member.proxy.port}" for member in members)
    scheme = "rediss" if certificates.parameters else "redis"
    query = urlencode(certificates.parameters | parameters)
    return f"{scheme}+{kind}://:{quote(PASSWORD, safe='')}@{hosts}{path}?{query}"


def role(server):
    return server.client.info("replication")["role"]


def follows(replica, primary):
    facts = replica.client.info("replication")
    return (facts.get("master_port"), facts.get("master_link_status")) == (primary.proxy.port, "up")


class Sentinel:
    def __init__(self, folder, certificates, primary, executable):
        folder.mkdir(parents=True)
        port, tls = free_port(), certificates.settings()
        self.source, self.proxy = next(_SOURCES), Proxy(tls.get("tls_port", port))
        self.proxies = [self.proxy]
        lines = [
            *(f"{name.replace('_', '-')} {value}" for name, value in tls.items()),
            f"port {port}",
            "bind 127.0.0.1",
            f"bind-source-addr {self.source}",
            f"dir {folder}",
            "logfile sentinel.log",
            f'requirepass "{SENTINEL_PASSWORD}"',
            "sentinel announce-ip 127.0.0.1",
            f"sentinel announce-port {self.proxy.port}",
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.proxy.port} 2",
            f'sentinel auth-pass {SERVICE} "{PASSWORD}"',
            f"sentinel down-after-milliseconds {SERVICE} {FAILURE_MS}",
            f"sentinel failover-timeout {SERVICE} {FAILURE_MS}",
        ]
        (folder / "sentinel.conf").write_text("\n".join(lines))
        command = [executable or redis_program(), folder / "sentinel.conf", "--sentinel"]
        self.process = subprocess.Popen(command)
        self.client = redis.Redis("127.0.0.1", port, password=SENTINEL_PASSWORD, protocol=2)
        # Its rounds take up to ten seconds, which tests would spend waiting for it to catch up.
        eventually(self._hurry)

    def _hurry(self):
        with suppress(redis.ConnectionError):
            periods = "info-period", 1000, "publish-period", 500
            return self.client.execute_command("SENTINEL", "DEBUG", *periods)

    @property
    def primary_port(self):
        return self.client.sentinel_get_master_addr_by_name(SERVICE, return_responses=True)[1]

    def knows(self, primary, replicas):
        ask = {"service_name": SERVICE, "return_responses": True}
        state = self.client.sentinel_master(**ask)
        ready = [
            replica
            for replica in self.client.sentinel_slaves(SERVICE)
            if replica["flags"] == "slave" and replica["master-link-status"] == "ok"
        ]
        found = state["port"], state["flags"], state["num-other-sentinels"], len(ready)
        return found == (primary.proxy.port, "master", 2, replicas)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.proxy.__exit__()


class Topology(ExitStack):
    """Has a `trio` of a primary and two replicas, whose parts change, among its `members`."""

    @property
    def replicas(self):
        primary = self.primary
        return [server for server in self.trio if server is not primary]

    def data_of(self, server):
        """A client for the database that nodes use."""
        client = redis.Redis("127.0.0.1", server.port, self.database, PASSWORD)
        return self.enter_context(client)

    def split(self, *side):
        """Silently, from all other members. Nodes go on reaching both sides."""
        rest = [member for member in self.members if member not in side]
        for member in self.members:
            for proxy in member.proxies:
                proxy.silence(other.source for other in (rest if member in side else side))

    def mend(self):
        """Until every member is back, and ready for another failover."""
        self.split()
        for server in self.trio:
            if server.process.poll() is not None:
                self._start_again(server)
        self.tolerate(FAILURE_MS)
        eventually(self._is_whole, 2 * PATIENCE)

    def _is_whole(self):
        with suppress(redis.ConnectionError):  # as a change of parts ends every connection
            primary = self.primary
            copying = all(follows(replica, primary) for replica in self.replicas)
            return copying and role(primary) == "master" and self._all_agree(primary)


class SentinelGroup(Topology):
    """With three Sentinels, of which the URL names two."""

    database = 2

    def __init__(self, folder, executable=None, tls=True, **settings):
        super().__init__()
        certificates = Certificates(folder / "tls") if tls else NoCertificates()
        with ExitStack() as stack:
            enter = stack.enter_context
            first, *others = self.trio = [
                enter(Member(folder / f"redis{number}", certificates, executable, **settings))
                for number in range(3)
            ]
            for replica in others:
                replica.client.replicaof("127.0.0.1", first.proxy.port)
            eventually(lambda: all(follows(replica, first) for replica in others))
            self.sentinels = [
                enter(Sentinel(folder / f"sentinel{number}", certificates, first, executable))
                for number in range(3)
            ]
            self.members = [*self.trio, *self.sentinels]
            self.mend()
            self.push(stack.pop_all())
        login = {"sentinel_password": SENTINEL_PASSWORD}
        self.url = url_of(
            "sentinel", self.sentinels[:2], certificates, f"/{SERVICE}/{self.database}", **login
        )

    @property
    def primary(self):
        """By the last Sentinel, which tests leave with the majority."""
        port = self.sentinels[-1].primary_port
        return next(server for server in self.trio if server.proxy.port == port)

    @property
    def bystanders(self):
        """The seeds that can be on a primary's side of a split, and leave it the minority."""
        return self.sentinels[:1]

    def hand_over(self):
        self.sentinels[-1].client.execute_command("SENTINEL", "FAILOVER", SERVICE)

    def tolerate(self, milliseconds):
        """How long a silence must last to count as a failure."""
        for sentinel in self.sentinels:
            sentinel.client.sentinel_set(SERVICE, "down-after-milliseconds", milliseconds)

    def _start_again(self, server):
        primary = self.primary
        server.start(
            *() if server is primary else ("--replicaof", "127.0.0.1", str(primary.proxy.port))
        )

    def _all_agree(self, primary):
        return all(sentinel.knows(primary, replicas=2) for sentinel in self.sentinels)


class Cluster(Topology):
    """Three primaries share the slots in order. The first has the replicas, and heads the URL."""

    database = 0
    bystanders = ()

    def __init__(self, folder, executable=None):
        super().__init__()
        certificates = Certificates(folder / "tls")
        with ExitStack() as stack:
            self.members = [
                stack.enter_context(self._member(folder / f"node{n}", certificates, executable))
                for n in range(5)
            ]
            self.primaries = self.members[:3]
            self.trio = [self.members[0], *self.members[3:]]
            self._form()
            self.moved = {}  # slots, and their new owners
            self.push(stack.pop_all())
        self._certificates = certificates

    @property
    def url(self):
        return url_of("cluster", [self.primary, self.primaries[1]], self._certificates)

    @property
    def primary(self):
        """By the last shard, which tests leave with the majority."""
        _, _, (_, _, owner, *_), *_ = min(order(self.primaries[-1], "SLOTS"))
        return next(server for server in self.trio if server.id == owner)

    def hand_over(self):
        order(self.replicas[0], "FAILOVER")

    def tolerate(self, milliseconds):
        for server in self.members:
            server.client.config_set("cluster-node-timeout", milliseconds)

    def owner(self, slot):
        """Leaves failovers aside."""
        first = next(each for n, each in enumerate(self.primaries, 1) if slot < n * SLOTS // 3)
        return self.moved.get(slot, first)

    def _member(self, folder, certificates, executable):
        server = Member(
            folder,
            certificates,
            executable,
            cluster_enabled="yes",
            cluster_port=free_port(),
            cluster_node_timeout=FAILURE_MS,
            cluster_replica_validity_factor=0,
            cluster_allow_replica_migration="no",
            tls_cluster="yes",
        )
        server.id = order(server, "MYID")
        return server

    def _form(self):
        self._gossip_every(100)
        for number, primary in enumerate(self.primaries):
            order(primary, "SET-CONFIG-EPOCH", number + 1)
            order(primary, "ADDSLOTSRANGE", number * SLOTS // 3, (number + 1) * SLOTS // 3 - 1)
        for server, other in itertools.combinations(self.members, 2):
            order(server, "MEET", "127.0.0.1", other.proxy.port, other.bus.port)
        for replica in self.trio[1:]:
            eventually(lambda: self.trio[0].id in order(replica, "NODES"))  # noqa: B023
            order(replica, "REPLICATE", self.trio[0].id)
        eventually(lambda: b"cluster_state:ok" in order(self.primaries[-1], "INFO"))
        self.mend()
        self._gossip_every(0)  # as usual

    def _gossip_every(self, milliseconds):
        for server in self.members:
            server.client.config_set("cluster-ping-interval", milliseconds)

    def _start_again(self, server):
        server.start()

    def _is_whole(self):
        """A failover can leave one replica following the other, which Redis may never put right."""
        with suppress(redis.ConnectionError, redis.ResponseError):
            primary = self.primary
            for last, middle in itertools.permutations(self.replicas):
                if follows(last, middle) and follows(middle, primary):
                    order(last, "REPLICATE", primary.id)
        return super()._is_whole()

    def _all_agree(self, primary):
        def agrees(server):
            nodes = order(server, "NODES")
            well = b"fail" not in nodes and b"cluster_state:ok" in order(server, "INFO")
            return well and nodes.count(b"slave " + primary.id) == 2

        return all(map(agrees, self.members))


class Migration:
    """The steps of `redis-cli --cluster reshard`, one at a time."""

    def __init__(self, cluster, slot, target):
        self._cluster, self._slot = cluster, slot
        self._source, self._target = cluster.owner(slot), target
        order(target, "SETSLOT", slot, "IMPORTING", self._source.id)
        order(self._source, "SETSLOT", slot, "MIGRATING", target.id)

    def waiting(self):
        return order(self._source, "GETKEYSINSLOT", self._slot, 1000)

    def move(self, key):
        port = self._target.proxy.port
        self._source.client.migrate("127.0.0.1", port, key, 0, 9000, auth=PASSWORD)

    def finish(self):
        for key in self.waiting():
            self.move(key)
        for server in (self._target, self._source):
            order(server, "SETSLOT", self._slot, "NODE", self._target.id)
        self._cluster.moved[self._slot] = self._target


def order(server, *words):
    """A CLUSTER command, with its answer as Redis gave it."""
    return server.client.execute_command("CLUSTER", *words)
