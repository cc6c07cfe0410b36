from gamenight_conformance import Bots, Rules


class TestPig(Rules, Bots):
    game_id = "pig"
    setups = (({"target": 30}, 2), ({"target": 20, "first_seat": "random"}, 6))
