"""The floor's server: Starlette and uvicorn, with no rules, no encoding and no Redis.

Any frame makes it send the table's four sockets a counter, padded to the size that they asked
for.
"""

import gc
from collections import Counter, defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from gamenight_server.api.socket.wire import PING_SECONDS
from gamenight_server.hosting.listener import allow_many_files, listen, url_of

tables: defaultdict[str, list[WebSocket]] = defaultdict(list)
versions: Counter[str] = Counter()


async def relay(websocket: WebSocket) -> None:
    table, padding = websocket.path_params["table"], bytes(websocket.path_params["size"] - 4)
    await websocket.accept()
    seats = tables[table]
    seats.append(websocket)
    await websocket.send_bytes(bytes(4) + padding)
    async for _ in websocket.iter_bytes():
        versions[table] += 1
        frame = versions[table].to_bytes(4) + padding
        for seat in seats:
            await seat.send_bytes(frame)
    tables.pop(table, None)


def main() -> None:
    config = uvicorn.Config(
        Starlette(routes=[WebSocketRoute("/{table}/{size:int}", relay)]),
        loop="uvloop",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        log_level="warning",
    )
    allow_many_files()
    listener = listen("127.0.0.1", 0)
    gc.freeze()
    print(f"ready at {url_of(listener)}", flush=True)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
