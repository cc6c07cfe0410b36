"""Real Redis processes as a Sentinel group or a Cluster, with passwords and TLS throughout."""

import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import quote, urlencode

import redis

from tests.harness.redis_server import RedisServer, free_port, redis_program
from tests.harness.waiting import eventually

PASSWORD = "p@ss/w:rd%#?"  # each of these signs means something in a URL
SENTINEL_PASSWORD = "w&tch=word"
SERVICE = "matches"
SLOTS = 16384
# How long a silence counts as a failure. Less would have a busy machine fail over by itself.
FAILURE_MS = 3000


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


def secure_redis(folder, certificates, executable=None, **settings):
    tls = certificates.settings()
    logins = {"requirepass": PASSWORD, "masterauth": PASSWORD}
    server = RedisServer(folder, executable, repl_diskless_sync_delay=0, **tls | logins | settings)
    server.tls_port = tls["tls_port"]
    return server


def secure_url(kind, servers, path="", **parameters):
    hosts = ",".join(f"127.0.0.1:{server.tls_port}" for server in servers)
    return f"rediss{kind}://:{quote(PASSWORD, safe='')}@{hosts}{path}?{urlencode(parameters)}"


def role(server):
    return server.client.info("replication")["role"]


def wait_for_copy(primary, replica):
    """Until the replica has all that the primary has now."""

    def offset(server):
        return server.client.info("replication")["master_repl_offset"]

    eventually(lambda: replica.client.info("replication").get("master_link_status") == "up")
    written = offset(primary)
    eventually(lambda: offset(replica) >= written)


class Sentinel:
    def __init__(self, folder, certificates, primary, executable=None):
        folder.mkdir(parents=True)
        port, tls = free_port(), certificates.settings()
        self.tls_port = tls["tls_port"]
        lines = [
            *(f"{name.replace('_', '-')} {value}" for name, value in tls.items()),
            f"port {port}",
            "bind 127.0.0.1",
            f"dir {folder}",
            "logfile sentinel.log",
            f'requirepass "{SENTINEL_PASSWORD}"',
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.tls_port} 2",
            f'sentinel auth-pass {SERVICE} "{PASSWORD}"',
            f"sentinel down-after-milliseconds {SERVICE} {FAILURE_MS}",
            f"sentinel failover-timeout {SERVICE} {FAILURE_MS}",
        ]
        (folder / "sentinel.conf").write_text("\n".join(lines))
        command = [executable or redis_program(), folder / "sentinel.conf", "--sentinel"]
        self.process = subprocess.Popen(command)
        self.client = redis.Redis("127.0.0.1", port, password=SENTINEL_PASSWORD, protocol=2)

    def knows(self, replicas, peers):
        with suppress(redis.ConnectionError):
            ready = [
                replica
                for replica in self.client.sentinel_slaves(SERVICE)
                if replica["flags"] == "slave" and replica["master-link-status"] == "ok"
            ]
            return len(ready) == replicas and len(self.client.sentinel_sentinels(SERVICE)) == peers

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()


class SentinelGroup(ExitStack):
    """A primary, its replica and three Sentinels."""

    def __init__(self, folder, executable=None):
        super().__init__()
        certificates = Certificates(folder / "tls")
        with ExitStack() as stack:
            enter = stack.enter_context
            self.primary = enter(secure_redis(folder / "first", certificates, executable))
            self.replica = enter(secure_redis(folder / "second", certificates, executable))
            self.replica.client.replicaof("127.0.0.1", self.primary.tls_port)
            wait_for_copy(self.primary, self.replica)
            self.sentinels = []
            for number in range(3):
                home = folder / f"sentinel{number}"
                self.sentinels.append(Sentinel(home, certificates, self.primary, executable))
                stack.callback(self.sentinels[-1].kill)
            eventually(lambda: all(each.knows(replicas=1, peers=2) for each in self.sentinels))
            self.push(stack.pop_all())
        parameters = certificates.parameters | {"sentinel_password": SENTINEL_PASSWORD}
        self.url = secure_url("+sentinel", self.sentinels, f"/{SERVICE}/2", **parameters)


class Cluster(ExitStack):
    """Three primaries that share the slots in order, and a replica of the first."""

    def __init__(self, folder, executable=None):
        super().__init__()
        certificates = Certificates(folder / "tls")
        with ExitStack() as stack:
            self.servers = [
                stack.enter_context(self._member(folder / f"node{n}", certificates, executable))
                for n in range(4)
            ]
            *self.primaries, self.replica = self.servers
            self._form()
            self.moved = {}  # slots, and their new owners
            self.push(stack.pop_all())
        self.url = secure_url("+cluster", self.primaries[:2], **certificates.parameters)

    def _member(self, folder, certificates, executable):
        bus_port = free_port()
        server = secure_redis(
            folder,
            certificates,
            executable,
            cluster_enabled="yes",
            cluster_port=bus_port,
            cluster_node_timeout=FAILURE_MS,
            cluster_replica_validity_factor=0,
            tls_cluster="yes",
        )
        server.bus_port, server.id = bus_port, order(server, "MYID")
        return server

    def _form(self):
        for number, primary in enumerate(self.primaries):
            order(primary, "SET-CONFIG-EPOCH", number + 1)
            order(primary, "ADDSLOTSRANGE", number * SLOTS // 3, (number + 1) * SLOTS // 3 - 1)
        for number, server in enumerate(self.servers):
            for other in self.servers[:number]:
                order(server, "MEET", "127.0.0.1", other.tls_port, other.bus_port)
        self._until_all(lambda server: b"cluster_state:ok" in order(server, "INFO"))
        self._until_all(lambda server: self.replica.id in order(server, "NODES"))
        order(self.replica, "REPLICATE", self.primaries[0].id)
        wait_for_copy(self.primaries[0], self.replica)
        self._until_all(lambda server: b"slave" in order(server, "NODES"))

    def _until_all(self, condition):
        eventually(lambda: all(map(condition, self.servers)))

    def owner(self, slot):
        """Leaves failovers aside."""
        first = next(each for n, each in enumerate(self.primaries, 1) if slot < n * SLOTS // 3)
        return self.moved.get(slot, first)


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
        self._source.client.migrate("127.0.0.1", self._target.tls_port, key, 0, 9000, auth=PASSWORD)

    def finish(self):
        for key in self.waiting():
            self.move(key)
        for server in (self._target, self._source):
            order(server, "SETSLOT", self._slot, "NODE", self._target.id)
        self._cluster.moved[self._slot] = self._target


def order(server, *words):
    """A CLUSTER command, with its answer as Redis gave it."""
    return server.client.execute_command("CLUSTER", *words)


def stop_copying(primary, replica):
    """Writes from now on are the primary's alone: its replica can no longer log in."""
    wait_for_copy(primary, replica)
    replica.client.config_set("masterauth", "not the password")
    primary.client.client_kill_filter(_type="replica")
