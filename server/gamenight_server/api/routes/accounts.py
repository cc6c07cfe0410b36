"""Routes for signing up, and for a player's own devices."""

from gamenight_protocol import accounts as wire
from gamenight_protocol.errors import Forbidden, NameTaken, NotConfigured, NotFound
from gamenight_protocol.requests import Request
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.play.credentials import Credentials

operations = Operations(NotConfigured)


@operations.post("/v1/players", body=wire.SignUp, status=201, repeatable=True, errors=[NameTaken])
async def sign_up(call: Call, body: wire.SignUp) -> wire.SignedUp:
    """Become a player. Keep the key and the recovery code: neither can be shown again."""
    accounts = call.node.club.accounts
    call.limiter.sign_ups.spend(call.address)
    return await accounts.sign_up(body, call.credentials("sign up", body))


@operations.post("/v1/links", body=wire.NewLink, status=201)
async def open_link(call: Call, body: wire.NewLink) -> wire.Link:
    """Start to sign a new device in.

    It shows the `code`, which a signed-in device approves, and polls `/v1/links/collect`.
    """
    accounts = call.node.club.accounts
    call.limiter.sign_ups.spend(call.address)
    return await accounts.open_link(body, Credentials(None, "link", None))


@operations.post("/v1/links/collect", body=wire.Collect, errors=[NotFound])
async def collect_link(call: Call, body: wire.Collect) -> wire.Collected:
    """Get the new device's key, once its code is approved. Ask every second or two until then."""
    return await call.node.club.accounts.collect(body.secret)


@operations.post("/v1/recover", body=wire.Recover, repeatable=True, errors=[Forbidden])
async def recover(call: Call, body: wire.Recover) -> wire.SignedIn:
    """Get a new key for a recovery code. The code and the other keys go on working."""
    accounts = call.node.club.accounts
    call.limiter.codes.spend(call.address)
    return await accounts.recover(body, call.credentials("recover", body))


@operations.get("/v1/me/devices", token="key")
async def list_devices(call: Call) -> wire.Devices:
    """List the devices that hold a key of yours."""
    return await call.node.club.accounts.devices(call.player)


@operations.post("/v1/me/devices", body=wire.Approve, token="key", errors=[NotFound])
async def approve_device(call: Call, body: wire.Approve) -> wire.Device:
    """Sign in the device that shows this code. Approve only one that you have before you."""
    call.limiter.codes.spend(call.address)
    return await call.node.club.accounts.approve(call.player, body.code)


@operations.delete("/v1/me/devices/{device}", status=204, token="key")
async def revoke_device(call: Call) -> None:
    """Revoke a device's key and its tickets. Within a second, no node takes them."""
    await call.node.club.accounts.revoke(call.player, call.path["device"])


@operations.post("/v1/me/recovery", token="key", repeatable=True)
async def renew_recovery(call: Call) -> wire.Recovery:
    """Replace your recovery code."""
    call.limiter.codes.spend(call.address)
    credentials = call.credentials("recovery", Request())
    return await call.node.club.accounts.renew_recovery(call.player, credentials)


@operations.delete("/v1/me", status=204, token="key")
async def delete_me(call: Call) -> None:
    """Stop being a player, for good.

    Your keys stop working, you leave your matches, and your name and chat leave the archive. Others
    keep their results.
    """
    await call.node.club.forget(call.player)
