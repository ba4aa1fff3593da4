package io.eventloops.reactor.internal;

import java.util.function.Predicate;

import io.eventloops.loop.LoadShedding;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.concurrent.EventExecutor;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Refuses the requests that their loop says to refuse. As a route it leaves the protocol
 * to Reactor Netty, which discards an unread body and keeps pipelined answers in order.
 */
public final class SheddingRoute {

	private static final String RETRY_AFTER_SECONDS = "1";

	private final Predicate<String> excludedPaths;

	/**
	 * Creates the route.
	 * @param excludedPaths tells whether a decoded path is never refused
	 */
	public SheddingRoute(Predicate<String> excludedPaths) {
		this.excludedPaths = excludedPaths;
	}

	/**
	 * Adds the route, which must come before the application's.
	 * @param routes a server's routes
	 * @return the same routes
	 */
	public HttpServerRoutes addTo(HttpServerRoutes routes) {
		return routes.route(this::shouldRefuse, SheddingRoute::refuse);
	}

	private boolean shouldRefuse(HttpServerRequest request) {
		EventExecutor loop = ((Connection) request).channel().eventLoop();
		return loop.inEventLoop() && !isExcluded(request) && LoadShedding.shouldRefuse(loop);
	}

	private boolean isExcluded(HttpServerRequest request) {
		try {
			return this.excludedPaths.test(request.fullPath());
		}
		catch (IllegalArgumentException malformed) {
			// The application answers it as it would without shedding.
			return false;
		}
	}

	private static Mono<Void> refuse(HttpServerRequest request, HttpServerResponse response) {
		if (request.requestHeaders().contains(HttpHeaderNames.EXPECT, HttpHeaderValues.CONTINUE, true)
				&& request.version().majorVersion() == 1) {
			// The client may or may not send its body now, so nobody knows what follows.
			response.keepAlive(false);
		}
		return response.status(HttpResponseStatus.SERVICE_UNAVAILABLE)
			.header(HttpHeaderNames.RETRY_AFTER, RETRY_AFTER_SECONDS)
			.send();
	}

}
