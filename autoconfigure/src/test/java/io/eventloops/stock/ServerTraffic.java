package io.eventloops.stock;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.StreamSupport;

import io.netty.channel.Channel;
import io.netty.util.concurrent.FastThreadLocalThread;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import static io.eventloops.stock.Observations.observe;
import static io.eventloops.stock.Observations.observeFailure;
import static io.eventloops.stock.RawClient.request;

/**
 * What the server puts on the wire, and what its sockets, threads and meters are like.
 */
final class ServerTraffic {

	private static final String CLOSE = "Connection: close";

	private ServerTraffic() {
	}

	static void run(ScenarioServer server) throws Exception {
		Map<String, String> requests = Map.of("a request", request("GET /hello", CLOSE), "pipelined requests",
				request("GET /hello") + request("POST /echo", "Content-Length: 2") + "hi"
						+ request("GET /hello", CLOSE),
				"a chunked body", request("POST /echo", "Transfer-Encoding: chunked", CLOSE) + "2\r\nhi\r\n0\r\n\r\n",
				"HTTP/1.0", "GET /hello HTTP/1.0\r\n\r\n", "a malformed request", "GET\r\n\r\n");
		for (Map.Entry<String, String> entry : new TreeMap<>(requests).entrySet()) {
			try (RawClient client = server.connect()) {
				client.send(entry.getValue());
				observe("the answer to " + entry.getKey(), client.readToEnd());
			}
		}
		try (RawClient client = server.connect()) {
			client.send(request("POST /echo", "Content-Length: 2", "Expect: 100-continue", CLOSE));
			String interim = client.readThrough("\r\n\r\n");
			client.send("hi");
			observe("the answers to an expectation", interim + client.readToEnd());
		}
		try (RawClient client = server.connect()) {
			client.settle();
			Channel channel = client.serverSide();
			observe("an accepted socket", describeSocket(channel) + channel.pipeline().names());
			observe("the listening socket", describeSocket(channel.parent()));
			observe("a loop's thread", channel.eventLoop().submit(ServerTraffic::describeThread).get());
			observeFailure("block() on a loop",
					() -> channel.eventLoop().submit(() -> Mono.delay(Duration.ZERO).block()).get());
		}
		observe("loops that serve", countLoops(server));
	}

	static String describeSocket(Channel channel) {
		Map<String, Object> options = new TreeMap<>();
		channel.config()
			.getOptions()
			.forEach((option, value) -> options.put(option.name(),
					(value instanceof Number || value instanceof Boolean) ? value : "set"));
		// The kernel adjusts these as traffic flows.
		options.keySet().removeIf((name) -> name.matches(".*(SO_RCVBUF|SO_SNDBUF|TCP_QUICKACK)"));
		return channel.getClass().getName() + options;
	}

	static String describeThread() {
		Thread thread = Thread.currentThread();
		return "priority: " + thread.getPriority() + ", non-blocking: " + Schedulers.isInNonBlockingThread()
				+ ", fast thread-locals: " + (thread instanceof FastThreadLocalThread) + ", thread group: "
				+ thread.getThreadGroup().getName() + ", class loader: " + thread.getContextClassLoader().getName();
	}

	static int countLoops(ScenarioServer server) throws Exception {
		try (RawClient client = server.connect()) {
			return (int) StreamSupport.stream(client.serverSide().eventLoop().parent().spliterator(), false).count();
		}
	}

}
