"""One piece of news, on its way to the watchers of its match."""

from gamenight_server.match.present import Scene
from gamenight_server.store.clock import Clock
from gamenight_server.store.news import News


class Delivery:
    """Watchers who are at the same mark, as nearly all are, share one scene."""

    def __init__(self, news: News, clock: Clock) -> None:
        self.news = news
        self._clock = clock
        self._scenes: dict[str | None, Scene] = {}

    def scene_since(self, mark: str | None) -> Scene | None:
        """None if the news doesn't reach back to that mark."""
        scene = self._scenes.get(mark)
        if scene is None and (entries := self.news.since(mark)) is not None:
            scene = self._scenes[mark] = Scene(self.news.match, entries, self._clock.now())
        return scene
