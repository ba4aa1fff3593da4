package io.eventloops.autoconfigure.internal.properties;

import java.util.Locale;

/**
 * The keys under {@code eventloops.integrations}.
 */
public enum IntegrationKind {

	/** The WebFlux server, WebClient, RestClient on Reactor and the RSocket server. */
	REACTOR_HTTP("Reactor Netty HTTP"),

	/** The RSocket requester and R2DBC drivers. */
	REACTOR_TCP("Reactor Netty"),

	/** Actuator on a port of its own. */
	MANAGEMENT("Spring Boot's Reactor Netty server"),

	/** Spring Data Redis on Lettuce. */
	LETTUCE("Spring Data Redis with Lettuce"),

	/** The gRPC server and clients. */
	GRPC("Spring Boot's gRPC support with unshaded grpc-netty"),

	/** The reactive MongoDB client. */
	MONGODB("Spring Boot's MongoDB support with the reactive driver");

	private final String library;

	IntegrationKind(String library) {
		this.library = library;
	}

	/** Names what must be on the class path. */
	public String library() {
		return this.library;
	}

	/** Names one of this integration's properties. */
	public String property(String key) {
		return EventLoopsProperties.PREFIX + ".integrations." + this + "." + key;
	}

	/** Names the group that accepts this library's connections, where it has one. */
	public String acceptorGroup() {
		return this + "-acceptor";
	}

	/**
	 * Returns the key, such as {@code reactor-http}. It is also the name of the default
	 * group: each has its own, as a blocking call from a handler hangs on a shared loop.
	 */
	@Override
	public String toString() {
		return name().toLowerCase(Locale.ROOT).replace('_', '-');
	}

}
