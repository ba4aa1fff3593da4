package io.eventloops.sample.testing;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The sample's executable jar in a process of its own, on free loopback ports.
 */
public final class RunningSample implements AutoCloseable {

	/** A short run starts sooner without the optimizing compiler. */
	public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

	private static final String SERVER_GROUP = "server";

	private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

	private final ChildProcess process;

	private final int port;

	private final URI web;

	private final String group;

	public RunningSample(List<String> command) throws IOException {
		this.process = new ChildProcess("sample", command);
		this.port = Integer.parseInt(this.process.awaitOutput("server listening on 127\\.0\\.0\\.1:(\\d+)"));
		this.web = URI.create("http://127.0.0.1:" + this.process.awaitOutput("Netty started on port (\\d+)"));
		this.group = command.contains("--pubsub.group=" + SERVER_GROUP) ? SERVER_GROUP : "default";
		this.process.awaitOutput("(Started SampleApplication)");
	}

	public static RunningSample start(String... settings) throws IOException {
		return new RunningSample(command(QUICK_START, settings));
	}

	public static RunningSample startOn(int webPort) throws IOException {
		List<String> command = command(QUICK_START);
		Collections.replaceAll(command, "--server.port=0", "--server.port=" + webPort);
		return new RunningSample(command);
	}

	public static List<String> command(List<String> jvmOptions, String... settings) {
		List<String> command = new ArrayList<>(List.of(jdkTool("java")));
		command.addAll(jvmOptions);
		command.addAll(List.of("-jar", System.getProperty("sample.jar"), "--server.port=0", "--pubsub.port=0"));
		command.addAll(List.of(settings));
		return command;
	}

	/** Returns the settings that put the publish/subscribe server on a transport. */
	public static String[] settingsFor(String transport) {
		return transport.equals("nio") ? new String[0] : new String[] { "--pubsub.group=" + SERVER_GROUP,
				"--eventloops.groups." + SERVER_GROUP + ".transport=" + transport };
	}

	public static String jdkTool(String name) {
		return Path.of(System.getProperty("java.home"), "bin", name).toString();
	}

	public ChildProcess process() {
		return this.process;
	}

	/** Returns the name of the publish/subscribe server's group. */
	public String group() {
		return this.group;
	}

	public int port() {
		return this.port;
	}

	public LineClient connect() throws IOException {
		return new LineClient(this.port);
	}

	public URI uri(String path) {
		return this.web.resolve(path);
	}

	public HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
		return this.http.send(request.timeout(Duration.ofSeconds(60)).build(), HttpResponse.BodyHandlers.ofString());
	}

	public HttpResponse<String> get(String path) throws IOException, InterruptedException {
		return send(HttpRequest.newBuilder(uri(path)));
	}

	public JsonNode json(String path) throws IOException, InterruptedException {
		return JsonMapper.shared().readTree(get(path).body());
	}

	public List<JsonNode> loops(String group) throws IOException, InterruptedException {
		return json("/actuator/eventloops/" + group).required("loops").valueStream().toList();
	}

	/** Adds up a number over the server's loops. */
	public long total(String jsonPointer) throws IOException, InterruptedException {
		return loops(this.group).stream().mapToLong((loop) -> loop.requiredAt(jsonPointer).asLong()).sum();
	}

	/** Asks for a drill as the page does, and returns the status. */
	public int drill(String name) throws IOException, InterruptedException {
		return send(HttpRequest.newBuilder(uri("/drills/" + name))
			.header("X-Requested-With", "test")
			.POST(HttpRequest.BodyPublishers.noBody())).statusCode();
	}

	@Override
	public void close() {
		this.process.close();
	}

}
