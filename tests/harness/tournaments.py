"""Tournaments, through the API with nothing in between."""

from tests.harness.waiting import eventually


class Event:
    """A tournament in its organiser's hands. By default it is Farkle, and soon over."""

    def __init__(self, organiser, **fields):
        usual = {"name": "Cup", "game": "farkle", "rounds": 2, "table_size": 2, "bot_delay_ms": 0}
        short = {} if "game" in fields else {"options": {"target": 500}}
        self.organiser = organiser
        self.id = organiser.post("/v1/tournaments", **usual | short | fields)["tournament"]
        self.path = f"/v1/tournaments/{self.id}"
        self.keys = {}  # by entrant

    def get(self, **query):
        return self.organiser.get(self.path, **query)

    def post(self, route, **body):
        return self.organiser.post(self.path + route, **body)

    def add_guests(self, *names):
        added = self.post("/entrants", names=names)["entrants"]
        self.keys |= {each["entrant"]: each["key"] for each in added}
        return [each["entrant"] for each in added]

    def add_player(self, player):
        [added] = player.post(f"{self.path}/entrants")["entrants"]
        self.keys[added["entrant"]] = player.key
        return added["entrant"]

    def as_entrant(self, entrant, method, route="", api=None):
        headers = {"Authorization": f"Bearer {self.keys[entrant]}"}
        return (api or self.organiser.api).call(method, self.path + route, headers=headers)

    def seat(self, entrant, api=None):
        api = api or self.organiser.api
        return api.guest(self.as_entrant(entrant, "POST", "/seat", api))

    def tables(self):
        return self.get()["rounds"][-1]["tables"]

    def until(self, wanted):
        return eventually(lambda: wanted(found := self.get()) and found)

    def until_round_ends(self):
        return self.until(lambda it: all(each["scores"] for each in it["rounds"][-1]["tables"]))

    def standings(self):
        return {each["entrant"]: each for each in self.get()["standings"]}
