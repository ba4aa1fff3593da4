package io.eventloops.sample.drill;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.reactor.GroupLoops;
import io.netty.handler.codec.http.HttpResponseStatus;
import reactor.core.publisher.Flux;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Callers of the sample's own web server. As on the internet, they keep coming however
 * slow the answers are, and each gives up after a while.
 */
@Component
final class Callers {

	private static final Duration PATIENCE = Duration.ofSeconds(2);

	private static final int MOST_CONNECTIONS = 1000;

	private final GroupLoops loops;

	private final Environment environment;

	Callers(@Qualifier("clients") ManagedEventLoopGroup group, Environment environment) {
		this.loops = new GroupLoops(group);
		this.environment = environment;
	}

	/** Returns, as a sentence, how the calls ended. */
	String call(String path, int perSecond, Duration length) {
		ConnectionProvider connections = ConnectionProvider.create("drill", MOST_CONNECTIONS);
		HttpClient client = HttpClient.create(connections).runOn(this.loops).remoteAddress(this::serverAddress);
		try {
			List<HttpResponseStatus> statuses = Objects
				.requireNonNull(Flux.interval(Duration.ofSeconds(1).dividedBy(perSecond))
					.take(perSecond * length.toSeconds())
					.flatMap((tick) -> client.get()
						.uri(path)
						.responseSingle((response, body) -> body.thenReturn(response.status()))
						.timeout(PATIENCE)
						.onErrorReturn(HttpResponseStatus.REQUEST_TIMEOUT), Integer.MAX_VALUE)
					.collectList()
					.block());
			int answered = Collections.frequency(statuses, HttpResponseStatus.OK);
			int refused = Collections.frequency(statuses, HttpResponseStatus.SERVICE_UNAVAILABLE);
			return "Of %d calls of %s, %d were answered, %d were refused and %d timed out or failed."
				.formatted(statuses.size(), path, answered, refused, statuses.size() - answered - refused);
		}
		finally {
			connections.dispose();
		}
	}

	private InetSocketAddress serverAddress() {
		InetAddress bound = this.environment.getRequiredProperty("server.address", InetAddress.class);
		return new InetSocketAddress(bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound,
				this.environment.getRequiredProperty("local.server.port", Integer.class));
	}

}
