"""A player's own WebSocket: a hello with their key, and then `Me` at every change."""

import asyncio

from gamenight_protocol.codec import Encoding, decode, encode
from gamenight_protocol.errors import ApiError, BadToken, InvalidRequest
from gamenight_protocol.messages import Pong
from gamenight_protocol.reading import read
from gamenight_protocol.requests import Frame, Ping
from gamenight_server.api.socket.frames import Message
from gamenight_server.api.socket.talk import Talk

PATH = "/v1/me/ws"
GAP_SECONDS = 0.02  # between two frames, so that a bot in many matches is sent changes together


class Follower(Talk):
    _greeted = False

    def received(self, message: Message) -> None:
        encoding = Encoding.JSON if isinstance(message, str) else Encoding.MSGPACK
        try:
            if self._greeted:
                self._answer(message, encoding)
            else:
                following = self._follow(self._read_hello(message, encoding).token)
                self.held.callback(self._node.tasks.start(following).cancel)
        except Exception as error:
            if self._greeted and isinstance(error, ApiError):
                self._go_on_after(error)
            else:
                self.refuse(error)

    def _answer(self, message: Message, encoding: Encoding) -> None:
        self._limiter.requests.spend(self.address)
        if not isinstance(read(decode(message, encoding), Frame), Ping):
            raise InvalidRequest("this socket takes only `ping`: play on a match's", field="type")
        self._wire.send(encode(Pong(0, self._node.clock.now()), self.encoding))
        self._wire.go_on()

    async def _follow(self, key: str | None) -> None:
        try:
            following, news, mark = self._node.club.following, asyncio.Event(), None
            if key is None:
                raise BadToken("this needs a player's key, as the hello's `token`")
            badge = await self._sign_in(key, None)
            with (
                badge.watched(news.set),
                following.desk(badge.person, self.address, news.set) as desk,
            ):
                await desk.look(afresh=True)
                self._greeted = True
                self._wire.go_on()
                while True:
                    news.clear()
                    if (me := desk.shown_to(badge.person)).mark != mark:
                        mark = me.mark
                        self._wire.send(encode(me, self.encoding))
                    await asyncio.sleep(GAP_SECONDS)
                    await news.wait()
                    await self._wire.make_room()
        except Exception as error:
            self.refuse(error)
