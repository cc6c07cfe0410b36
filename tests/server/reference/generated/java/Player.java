import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.JSON;
import org.openapitools.client.api.AdviceAndLookingBackApi;
import org.openapitools.client.api.FindingATableApi;
import org.openapitools.client.api.PlayingApi;
import org.openapitools.client.model.*;

/**
 * Plays through the client that openapi-generator makes: Player SERVER LATER
 *
 * <p>It prints each match's id, and the class that each type of event was read as. LATER is a
 * file of answers from a later server, which it must be able to read.
 */
public final class Player {
  /** The parts of a state that this player needs, whatever its game. */
  private record Seen(Integer decision, Move last, boolean over, List<Object> events) {}

  private final ApiClient client = new ApiClient().setReadTimeout(60_000);
  private final FindingATableApi tables = new FindingATableApi(client);
  private final PlayingApi playing = new PlayingApi(client);
  private final AdviceAndLookingBackApi coach = new AdviceAndLookingBackApi(client);

  public static void main(String[] arguments) throws ApiException, IOException {
    readLater(Path.of(arguments[1]));
    var player = new Player();
    player.client.setBasePath(arguments[0]);
    player.tables.listGames();
    player.tables.listMatches(null, null, null, null);
    player.askAdvice();
    var farkle = new Options(new FarkleOptions().target(1000));
    var mahjong = new Options(new MahjongOptions().length(MahjongOptions.LengthEnum.HAND));
    player.play(new NewMatch().game(NewMatch.GameEnum.FARKLE).options(farkle), Player::farkle);
    player.play(new NewMatch().game(NewMatch.GameEnum.MAHJONG).options(mahjong), Player::mahjong);
  }

  /** Each getter throws unless the value was read as that class. */
  private static void readLater(Path file) throws IOException {
    var later = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    FarkleState state = State.fromJson(later.get("state").toString()).getFarkleState();
    state.getEvents().get(0).getUnknownEvent();
    List<Listing> listings = Lobby.fromJson(later.get("lobby").toString()).getMatches();
    listings.get(0).getFarkleListing();
    listings.get(1).getUnknownListing();
  }

  private void askAdvice() throws ApiException {
    var position = new FarklePosition().scores(List.of(0, 0)).farkles(List.of(0, 0));
    position.turnPoints(0).diceLeft(6);
    for (Object rolled : List.of("111234", List.of(1, 1, 1, 2, 3, 4), List.of())) {
      coach.getAdvice("farkle", new AskAdvice().view(new Position(position.rolled(rolled))));
    }
  }

  private static Seen farkle(State any) {
    FarkleState state = any.getFarkleState();
    FarklePrompt prompt = state.getPrompt();
    return new Seen(
        prompt == null ? null : prompt.getDecision(),
        prompt == null ? null : new Move(prompt.getMoves().get(prompt.getMoves().size() - 1)),
        state.getResult() != null,
        state.getEvents().stream().map(FarkleStateEvent::getActualInstance).toList());
  }

  private static Seen mahjong(State any) {
    MahjongState state = any.getMahjongState();
    MahjongPrompt prompt = state.getPrompt();
    return new Seen(
        prompt == null ? null : prompt.getDecision(),
        prompt == null ? null : new Move(prompt.getMoves().get(prompt.getMoves().size() - 1)),
        state.getResult() != null,
        state.getEvents().stream().map(MahjongStateEvent::getActualInstance).toList());
  }

  private void play(NewMatch request, Function<State, Seen> read) throws ApiException {
    HostTicket ticket = tables.createMatch(request.name("Java").botDelayMs(0).seed("generated"), null);
    String match = ticket.getMatch();
    client.setBearerToken(ticket.getToken());
    Seen seen = read.apply(playing.getMatch(match, null, null, null, "prompt"));
    while (!seen.over()) {
      if (seen.decision() == null) {
        seen = read.apply(playing.getMatch(match, null, null, null, "prompt"));
        continue;
      }
      Move hinted = coach.getHint(match).getMoves().get(0).getMove();
      var play = new Play().decision(seen.decision());
      play.move(seen.decision() % 2 == 1 ? hinted : seen.last());
      seen = read.apply(playing.makeMove(match, play, null, null, null, "prompt"));
    }
    coach.getRecord(match);
    coach.getReplay(match, null);
    var readAs = new TreeMap<String, String>();
    for (Object event : read.apply(playing.getMatch(match, 0, null, null, null)).events()) {
      String type = JSON.getGson().toJsonTree(event).getAsJsonObject().get("type").getAsString();
      readAs.put(type, event.getClass().getSimpleName());
    }
    System.out.println(JSON.getGson().toJson(Map.of("match", match, "read_as", readAs)));
  }
}
