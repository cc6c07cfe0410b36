import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Posts with Java's default client, which offers to upgrade to HTTP/2: URL BODY [TOKEN]. */
public class Post {
    public static void main(String[] arguments) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(arguments[0]))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(arguments[1]));
        if (arguments.length > 2) {
            request.header("Authorization", "Bearer " + arguments[2]);
        }
        var client = HttpClient.newHttpClient();
        System.out.print(client.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    }
}
