package io.eventloops.stock;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.micrometer.core.instrument.MeterRegistry;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

import org.springframework.util.function.ThrowingConsumer;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;

import static io.eventloops.stock.Observations.describe;
import static io.eventloops.stock.Observations.observe;
import static io.eventloops.stock.RawClient.request;

/**
 * Clients that close or reset at each stage of a request: what the application is told,
 * and what is logged and metered.
 */
class Disconnects implements WebFilter {

	private final List<String> events = new CopyOnWriteArrayList<>();

	private volatile Sinks.Empty<Void> authenticated = Sinks.empty();

	@Override
	public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
		boolean slow = exchange.getRequest().getHeaders().containsHeader("Slow");
		return (slow ? this.authenticated.asMono() : Mono.<Void>empty()).then(Mono.defer(() -> {
			this.events.add("reached the handler");
			return chain.filter(exchange);
		}))
			.doOnError((failure) -> this.events.add(describe(failure)))
			.doFinally((signal) -> this.events.add(signal.toString()));
	}

	void run(ScenarioServer server) throws Exception {
		recordWarnings();
		Map<String, ThrowingConsumer<RawClient>> stages = new LinkedHashMap<>();
		stages.put("before a request", RawClient::settle);
		stages.put("within the headers", (client) -> client.send("GET /hello HTTP/1.1\r\nHo"));
		stages.put("in a filter", (client) -> client.send(request("GET /hello", "Slow: yes")));
		stages.put("in a filter, with the body in a second segment", (client) -> {
			client.send(request("POST /echo", "Slow: yes", "Content-Length: 5"));
			client.settle();
			client.send("order");
		});
		stages.put("in a filter, with a body of 20 KB", (client) -> client
			.send(request("POST /echo", "Slow: yes", "Content-Length: 20000") + "x".repeat(20_000)));
		stages.put("within the body", (client) -> client.send(request("POST /echo", "Content-Length: 9") + "half"));
		stages.put("in the handler", (client) -> client.send(request("GET /never")));
		stages.put("within the response", (client) -> {
			client.send(request("GET /events"));
			client.readThrough("first\n\n\r\n");
		});
		stages.put("between requests", (client) -> {
			client.send(request("GET /hello"));
			client.readThrough("hello");
		});
		stages.put("on a WebSocket", (client) -> {
			client.send(request("GET /socket", "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",
					"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="));
			client.readThrough("\r\n\r\n");
		});
		for (Map.Entry<String, ThrowingConsumer<RawClient>> stage : stages.entrySet()) {
			observe("a client closes " + stage.getKey(), leave(server, stage.getValue(), RawClient::close));
			observe("a client resets " + stage.getKey(), leave(server, stage.getValue(), RawClient::reset));
		}
	}

	private String leave(ScenarioServer server, ThrowingConsumer<RawClient> reachStage,
			ThrowingConsumer<RawClient> leave) throws Exception {
		MeterRegistry meters = server.context().getBean(MeterRegistry.class);
		meters.find("http.server.requests").meters().forEach(meters::remove);
		this.events.clear();
		this.authenticated = Sinks.empty();
		try (RawClient client = server.connect()) {
			reachStage.accept(client);
			client.settle();
			leave.accept(client);
			client.settle();
			client.serverSide().eventLoop().submit(this.authenticated::tryEmitEmpty).sync();
			client.settle();
			return this.events + ", metered as "
					+ meters.find("http.server.requests")
						.meters()
						.stream()
						.map((meter) -> meter.getId().getTags())
						.toList();
		}
	}

	private void recordWarnings() {
		AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
			@Override
			protected void append(ILoggingEvent event) {
				if (event.getLevel().isGreaterOrEqual(Level.WARN)
						&& !event.getLoggerName().startsWith("io.eventloops")) {
					Disconnects.this.events.add(event.getLevel() + " " + event.getLoggerName());
				}
			}
		};
		appender.start();
		((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(appender);
	}

}
