import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.docx4j.model.revisions.TrackedChangeFilter;
import org.docx4j.model.revisions.TrackedChanges;
import org.docx4j.openpackaging.exceptions.Docx4JException;
import org.docx4j.openpackaging.packages.WordprocessingMLPackage;

/** docx4j saves, accepts and rejects. It has no way to record an edit, and its filter takes no ids. */
public class Adapter {
  private static final Gson JSON = new Gson();

  public static void main(String[] arguments) throws IOException {
    PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    // Whatever the engine prints goes to standard error, and so cannot break the protocol.
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      JsonObject request = JSON.fromJson(line, JsonObject.class);
      Map<String, Object> reply = new HashMap<>(answer(request));
      reply.put("id", request.get("id"));
      replies.println(JSON.toJson(reply));
    }
  }

  private static Map<String, Object> answer(JsonObject request) {
    String verb = request.get("verb").getAsString();
    if (verb.equals("hello")) {
      return Map.of(
          "status", "ok",
          "name", "docx4j",
          "version", System.getenv("LAWS_ADAPTER_VERSION"),
          "capabilities", Map.of("verbs", List.of("save", "resolve"), "selectors", List.of("all", "authors")));
    }
    boolean resolves = verb.equals("resolve") && !request.getAsJsonObject("select").has("revisions");
    if (!resolves && !verb.equals("save")) {
      return Map.of("status", "unsupported", "reason", "docx4j saves, and resolves all or by author");
    }
    try {
      perform(request, resolves);
      return Map.of("status", "ok");
    } catch (Docx4JException | RuntimeException error) {
      error.printStackTrace();
      return Map.of("status", "error", "reason", error.toString());
    }
  }

  private static void perform(JsonObject request, boolean resolves) throws Docx4JException {
    WordprocessingMLPackage document = WordprocessingMLPackage.load(new File(request.get("input").getAsString()));
    if (resolves) {
      resolve(document, request.get("decision").getAsString().equals("accept"), request.getAsJsonObject("select"));
    } else {
      // Parts are read only when they are asked for. This reads those that resolving would.
      TrackedChanges.in(document);
    }
    document.save(new File(request.get("output").getAsString()));
  }

  private static void resolve(WordprocessingMLPackage document, boolean accepts, JsonObject select) {
    if (select.has("all")) {
      if (accepts) TrackedChanges.acceptAll(document);
      else TrackedChanges.rejectAll(document);
      return;
    }
    TrackedChangeFilter filter = new TrackedChangeFilter().authors(JSON.fromJson(select.get("authors"), String[].class));
    if (accepts) TrackedChanges.acceptAll(document, filter);
    else TrackedChanges.rejectAll(document, filter);
  }
}
