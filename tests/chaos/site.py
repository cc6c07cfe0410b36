"""What a fault run runs on.

clients -> proxy -> nginx -> two nodes -> proxies -> Redis, alone or as a Sentinel group
abusers ---------->                    -> proxy ---> PostgreSQL
"""

from contextlib import ExitStack

from tests.deploy.nginx import Nginx
from tests.faults.topologies import SentinelGroup
from tests.harness.databases import Postgres, Sqlite
from tests.harness.proxy import Proxy
from tests.harness.redis_server import RedisServer, free_port
from tests.harness.server import GAMENIGHT, Server

# Its log is rewritten often, so that it is also killed in the middle of that.
DURABLE = {"appendfsync": "always", "auto_aof_rewrite_min_size": "4mb"}
# The limits are the defaults, so honest clients come from many addresses, as real ones do.
HOMES = [f"127.0.1.{number}" for number in range(1, 101)]


class Site(ExitStack):
    """Leaving it fails if a node has logged a traceback."""

    def __init__(
        self, folder, command=(GAMENIGHT, "serve"), nodes=2, replicated=False, database=None
    ):
        """`database` is "postgresql" or "sqlite". Without one, only guests play."""
        super().__init__()
        with ExitStack() as stack:
            enter = stack.enter_context
            if replicated:
                self.group = enter(SentinelGroup(folder / "redis", tls=False, **DURABLE))
                self.all_redis_proxies = [server.proxy for server in self.group.trio]
                urls = [self.group.url] * nodes
            else:
                self.group, self._alone = None, enter(RedisServer(folder / "redis", **DURABLE))
                self.all_redis_proxies = [enter(Proxy(self._alone.port)) for _ in range(nodes)]
                urls = [f"redis://127.0.0.1:{proxy.port}" for proxy in self.all_redis_proxies]
            self.database, self.database_proxies, flags = None, [], ()
            if database == "postgresql":
                self.postgres = enter(Postgres())
                self.database, proxy = self.postgres.database(), enter(Proxy(self.postgres.port))
                url = self.database.url.replace(f":{self.postgres.port}/", f":{proxy.port}/")
                self.database_proxies, flags = [proxy], ("--database-url", url)
            elif database:
                self.database = Sqlite(folder)
                flags = "--database-url", self.database.url
            self.nodes = [
                enter(
                    Server(
                        *("--redis-url", url, "--trusted-proxy", "127.0.0.1"),
                        *("--port", free_port(), "--bot-processes", 1, *flags),
                        command=command,
                    )
                )
                for url in urls
            ]
            self.nginx = enter(Nginx(folder / "nginx", self.nodes[0].port, self.nodes[-1].port))
            self.front = enter(Proxy(self.nginx.port, HOMES))
            self.url = f"http://127.0.0.1:{self.front.port}"
            self.push(stack.pop_all())

    @property
    def redis(self):
        return self.group.primary if self.group else self._alone

    @property
    def stored(self):
        """A client for what the nodes keep in Redis."""
        return self.group.data_of(self.redis) if self.group else self.redis.client

    @property
    def redis_proxies(self):
        """Those before `redis`. In a group, replicas and Sentinels come through it too."""
        return [self.redis.proxy] if self.group else self.all_redis_proxies
