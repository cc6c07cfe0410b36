"""Plays through the client that openapi-python-client makes: play.py SERVER LATER

It prints each match's id, and the class that each type of event was read as. LATER is a file of
answers from a later server, which it must be able to read.
"""

import json
import sys
from pathlib import Path

from gamenight_rest_api_client import AuthenticatedClient, Client, models
from gamenight_rest_api_client.api.advice_and_looking_back import get_advice, get_hint, get_record
from gamenight_rest_api_client.api.finding_a_table import create_match, list_matches
from gamenight_rest_api_client.api.playing import get_match, make_move

SERVER = sys.argv[1]


def play(request: models.NewMatch) -> dict[str, object]:
    ticket = create_match.sync(client=Client(SERVER), body=request)
    assert isinstance(ticket, models.HostTicket), ticket
    client, match = AuthenticatedClient(SERVER, ticket.token), ticket.match
    while True:
        state = get_match.sync(match, client=client, until=models.GetMatchUntil.PROMPT)
        assert state is not None
        assert not isinstance(state, models.Error), state
        if state.result:
            break
        if not state.prompt:
            continue
        if isinstance(state, models.FarkleState) and state.answered == 1:
            assert state.view
            view = models.FarklePosition.from_dict(state.view.to_dict())
            game, question = models.GetAdviceGame.FARKLE, models.AskAdvice(view)
            assert isinstance(get_advice.sync(game, client=client, body=question), models.Advice)
        hint = get_hint.sync(match, client=client)
        assert isinstance(hint, models.Advice), hint
        move = hint.moves[0].move if state.prompt.decision % 2 else state.prompt.moves[-1]
        body = models.Play(state.prompt.decision, move, state.mark)
        answer = make_move.sync(match, client=client, body=body)
        assert not isinstance(answer, models.Error), answer
    record = get_record.sync(match, client=client)
    assert isinstance(record, models.FarkleRecord | models.MahjongRecord), record
    whole = get_match.sync(match, client=client, after=0)
    assert isinstance(whole, models.FarkleState | models.MahjongState), whole
    return {"match": match, "read_as": {each.type_: type(each).__name__ for each in whole.events}}


def new_match(
    game: models.NewMatchGame, options: models.FarkleOptions | models.MahjongOptions, seed: str
) -> models.NewMatch:
    return models.NewMatch(game, name="Python", options=options, bot_delay_ms=0, seed=seed)


later = json.loads(Path(sys.argv[2]).read_text())
(cheer,) = models.FarkleState.from_dict(later["state"]).events
assert isinstance(cheer, models.UnknownEvent)
assert (cheer.type_, cheer.version, cheer["loudly"]) == ("cheered", 1, True)
listings = models.Lobby.from_dict(later["lobby"]).matches
assert [type(each) for each in listings] == [models.FarkleListing, models.UnknownListing]

assert isinstance(list_matches.sync(client=Client(SERVER)), models.Lobby)
farkle = models.FarkleOptions(target=1000)
mahjong = models.MahjongOptions(length=models.MahjongOptionsLengthType0.HAND)
print(json.dumps(play(new_match(models.NewMatchGame.FARKLE, farkle, "generated"))))
print(json.dumps(play(new_match(models.NewMatchGame.MAHJONG, mahjong, "generated"))))
