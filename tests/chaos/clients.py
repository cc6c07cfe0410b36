"""Clients that play any game, retry as the protocol tells them to, and log everything."""

import asyncio
import json
import time
import uuid
from contextlib import suppress

import httpx2
import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

WAIT = 3  # seconds for a long poll, and for a quiet socket before it is pinged
TIMEOUT = 3  # for an answer on top of that, after which another node is tried
RETRY_SECONDS = 0.1
REPEATS = 0.03  # the share of acknowledged moves that are sent again anyway
HINTS = 0.1  # the share of decisions with composed moves for which a hint is asked
UNTIL_PROMPT = 0.7  # the share of REST players who don't follow the others' moves one by one
DOZES = 0.004  # the share of decisions on a short clock that are left to run out
SHORT_CLOCK = 30


def http_client(url):
    return httpx2.AsyncClient(base_url=url, timeout=WAIT + TIMEOUT, trust_env=False, verify=False)


async def insist(http, method, path, note=lambda message: None, **request):
    """Send a request until the answer is anything but `unavailable`."""
    while True:
        with suppress(httpx2.TransportError):
            answer = (await http.request(method, path, **request)).json()
            note(answer)
            if answer.get("code") != "unavailable":
                return answer
        await asyncio.sleep(RETRY_SECONDS)


async def post_once(http, path, body, token=None):
    headers = {"Idempotency-Key": str(uuid.uuid4())} | bearing(token)
    return await insist(http, "POST", path, json=body, headers=headers)


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Client:
    """What is common to both transports: where it is in the match, and what it does next."""

    def __init__(self, url, match, witness, random, on_progress, on_ack):
        self._url, self._path = url, f"/v1/matches/{match}"
        self._witness, self._random, self._on_progress = witness, random, on_progress
        self._on_ack = on_ack
        self._state = None
        self._place = {"after": 0}
        self._owed = None  # the move that is sent until it is acknowledged or refused
        self._dozing_through = None

    async def play(self):
        async with http_client(self._url) as self._http:
            self._http.headers.update(bearing(self._witness.token))
            await self._follow()

    @property
    def _done(self):
        state = self._state
        return state and state["result"] and not state.get("more") and not self._owed

    def _note(self, way, message):
        self._witness.log.append((time.time(), way, message))

    def _see(self, message):
        self._note("saw", message)
        if message["type"] == "error" and message["code"] != "unavailable":
            self._owed = self._state = None
        if message["type"] != "state":
            return
        self._state = message
        after = message["events"][-1]["version"] if message.get("more") else message["version"]
        if after != self._place["after"]:
            self._on_progress()
        self._place = {"after": after, "mark": message["mark"]}
        if "ack" in message and self._random.random() >= REPEATS:
            self._owed = None
            self._on_ack()

    async def _decide(self):
        """Whether there is now a move to send."""
        state, random = self._state, self._random
        prompt = state and state["prompt"]
        if not prompt or prompt["decision"] == self._dozing_through:
            return False
        if (
            state["deadline"]
            and state["deadline"] < state["time"] + SHORT_CLOCK
            and random.random() < DOZES
        ):
            self._dozing_through = prompt["decision"]
            return False
        move = random.choice(prompt["moves"])
        if prompt.get("compose") and random.random() < HINTS:
            move = await self._hint() or move
        self._owed = {"decision": prompt["decision"], "move": move, "mark": state["mark"]}
        return True

    async def _hint(self):
        with suppress(httpx2.TransportError):
            response = await self._http.get(f"{self._path}/hint")
            self._note("saw", {"type": "hint", "answer": response.json()})
            return response.is_success and response.json()["moves"][0]["move"]


class RestClient(Client):
    async def _follow(self):
        waiting = {"wait": WAIT}
        if self._witness.seat is not None and self._random.random() < UNTIL_PROMPT:
            waiting["until"] = "prompt"
        while not self._done:
            if self._owed or await self._decide():
                query = self._place | self._random.choice([{}, waiting])
                self._note("sent", {"type": "move", **self._owed, "query": query})
                await self._ask("POST", "/moves", params=query, json=self._owed)
            else:
                dozing = self._state and self._state["prompt"]
                patience = {"wait": WAIT} if dozing else waiting
                query = self._place | (patience if self._state else {})
                self._note("sent", {"type": "read", "query": query})
                await self._ask("GET", "", params=query)

    async def _ask(self, method, route, **request):
        await insist(self._http, method, self._path + route, self._see, **request)


class SocketClient(Client):
    async def _follow(self):
        self._binary = self._random.random() < 0.5
        url = f"ws{self._url.removeprefix('http')}{self._path}/ws"
        limits = {"open_timeout": TIMEOUT, "close_timeout": 0.1, "max_size": None}
        while not self._done:
            with suppress(WebSocketException, OSError, EOFError):
                async with connect(url, proxy=None, ping_interval=None, **limits) as self._wire:
                    await self._converse()
            await asyncio.sleep(RETRY_SECONDS)

    async def _converse(self):
        """Until the match is over, or a refusal makes it best to start afresh."""
        await self._send(type="hello", token=self._witness.token, **self._place)
        if (await self._receive())["type"] == "error":
            return
        while self._state and not self._done:
            if self._owed or await self._decide():
                await self._move()
                continue
            try:
                await self._receive(WAIT)
            except TimeoutError:
                await self._send(type="ping")
                await self._receive()

    async def _move(self):
        await self._send(type="move", **self._owed)
        while "ack" not in (answer := await self._receive()):
            if answer["type"] == "error" and "decision" in answer:
                await asyncio.sleep(RETRY_SECONDS)
                return

    async def _send(self, **frame):
        self._note("sent", frame)
        await self._wire.send(msgpack.packb(frame) if self._binary else json.dumps(frame))

    async def _receive(self, seconds=TIMEOUT):
        async with asyncio.timeout(seconds):
            frame = await self._wire.recv()
        message = msgpack.unpackb(frame) if self._binary else json.loads(frame)
        self._see(message)
        return message
