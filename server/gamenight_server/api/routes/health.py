"""Routes for load balancers and orchestrators. No rate limit applies to them."""

from gamenight_protocol.errors import Unavailable
from gamenight_protocol.messages import Health
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations

operations = Operations()


@operations.get("/healthz")
async def check_health(call: Call) -> Health:
    """Ask whether the process is alive, whatever the state of Redis."""
    return Health("ok")


@operations.get("/readyz")
async def check_readiness(call: Call) -> Health:
    """Ask whether this node could save a move now, and isn't about to stop."""
    if call.node.draining:
        raise Unavailable("this server is stopping", retry_after=1)
    await call.node.shards.require_all_writable()
    return Health("ok")
