package io.eventloops.sample.testing;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

import io.eventloops.testing.Programs;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Headless Chromium, driven by the few WebDriver requests that the tests need.
 */
public final class Browser implements AutoCloseable {

	public static final String ENTER = "\uE007";

	private static final List<String> FLAGS = List.of("--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
			"--disable-background-networking", "--disable-component-update", "--disable-sync",
			"--disable-dev-shm-usage", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
			"--window-size=1296,1115");

	private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

	private final ChildProcess driver;

	private final String session;

	public Browser(Path profile) throws IOException, InterruptedException {
		Path chromium = Programs.require("chromium");
		this.driver = new ChildProcess("chromedriver",
				List.of(Programs.require("chromedriver").toString(), "--port=0"));
		String sessions = "http://127.0.0.1:" + this.driver.awaitOutput("successfully on port (\\d+)\\.") + "/session";
		List<String> flags = new ArrayList<>(FLAGS);
		flags.add("--user-data-dir=" + profile);
		if (System.getProperty("user.name").equals("root")) {
			// Chromium refuses to start its sandbox as root.
			flags.add("--no-sandbox");
		}
		Map<String, Object> wanted = Map.of("goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags),
				"goog:loggingPrefs", Map.of("browser", "WARNING"));
		this.session = sessions + "/"
				+ post(sessions, Map.of("capabilities", Map.of("alwaysMatch", wanted))).required("sessionId")
					.asString();
	}

	public void open(URI page) throws IOException, InterruptedException {
		post(this.session + "/url", Map.of("url", page.toString()));
	}

	public void click(String selector) throws IOException, InterruptedException {
		post(element(selector) + "/click", Map.of());
	}

	/** Gives an element the focus and types, with {@link #ENTER} for that key. */
	public void type(String selector, String keys) throws IOException, InterruptedException {
		post(element(selector) + "/value", Map.of("text", keys));
	}

	private String element(String selector) throws IOException, InterruptedException {
		JsonNode element = post(this.session + "/element", Map.of("using", "css selector", "value", selector));
		return this.session + "/element/" + element.iterator().next().asString();
	}

	/** Directs what follows to the page's first frame. */
	public void enterFrame() throws IOException, InterruptedException {
		post(this.session + "/frame", Map.of("id", 0));
	}

	public void leaveFrame() throws IOException, InterruptedException {
		post(this.session + "/frame/parent", Map.of());
	}

	public void resize(int width, int height) throws IOException, InterruptedException {
		devTools("Emulation.setDeviceMetricsOverride",
				Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
	}

	/** Chooses {@code light} or {@code dark}. */
	public void prefer(String colorScheme) throws IOException, InterruptedException {
		devTools("Emulation.setEmulatedMedia",
				Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
	}

	public void forgetCookies() throws IOException, InterruptedException {
		devTools("Network.clearBrowserCookies", Map.of());
	}

	private void devTools(String command, Map<String, Object> parameters) throws IOException, InterruptedException {
		post(this.session + "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
	}

	public JsonNode run(String script, Object... arguments) throws IOException, InterruptedException {
		return post(this.session + "/execute/sync", Map.of("script", script, "args", arguments));
	}

	/** Returns the text of each element that matches. */
	public List<String> texts(String selector) throws IOException, InterruptedException {
		return run("return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent)", selector)
			.valueStream()
			.map(JsonNode::asString)
			.toList();
	}

	/** Returns the text that is shown in the first element that matches, if any. */
	public String shown(String selector) throws IOException, InterruptedException {
		return run("const found = document.querySelector(arguments[0]);"
				+ " return found?.checkVisibility() ? found.innerText.replace(/\\s+/g, ' ') : ''", selector)
			.asString();
	}

	public void awaitShown(String selector, String... parts) {
		Patience.patiently().untilAsserted(() -> assertThat(shown(selector)).as(selector).contains(parts));
	}

	/** Returns the console's warnings and errors since the last call. */
	public List<String> complaints() throws IOException, InterruptedException {
		return post(this.session + "/se/log", Map.of("type", "browser")).findValuesAsString("message");
	}

	public void screenshot(Path file) throws IOException, InterruptedException {
		JsonNode png = send(HttpRequest.newBuilder(URI.create(this.session + "/screenshot")));
		Files.write(file, Base64.getDecoder().decode(png.asString()));
	}

	private JsonNode post(String uri, Object body) throws IOException, InterruptedException {
		return send(HttpRequest.newBuilder(URI.create(uri))
			.POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body))));
	}

	private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
		HttpResponse<String> response = this.http.send(request.timeout(Duration.ofMinutes(2)).build(),
				HttpResponse.BodyHandlers.ofString());
		assertThat(response.statusCode()).as(response::body).isEqualTo(200);
		return JsonMapper.shared().readTree(response.body()).required("value");
	}

	@Override
	public void close() throws IOException, InterruptedException {
		try (this.driver) {
			send(HttpRequest.newBuilder(URI.create(this.session)).DELETE());
		}
	}

}
