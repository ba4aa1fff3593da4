package io.eventloops.autoconfigure.internal.properties;

import java.time.Duration;
import java.util.List;
import java.util.Map;

import io.eventloops.loop.internal.InvalidSettingException;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties that stand beside the top-level {@link GroupProperties}.
 *
 * @param enabled Whether to create event loops and put libraries on them.
 * @param observeOnly Whether to leave every library on its own loops, and only watch
 * those.
 * @param holds Finding the code that holds a loop.
 * @param shedding Refusing requests during sustained overload.
 * @param groups Further groups, by name. Each inherits the top-level settings.
 * @param integrations The libraries that run on the loops.
 */
@ConfigurationProperties(EventLoopsProperties.PREFIX)
public record EventLoopsProperties(@DefaultValue("true") boolean enabled, @DefaultValue("false") boolean observeOnly,
		@DefaultValue Holds holds, @DefaultValue Shedding shedding, @DefaultValue Map<String, GroupProperties> groups,
		@DefaultValue Integrations integrations) {

	static final String PREFIX = "eventloops";

	/**
	 * Finding the code that holds a loop.
	 *
	 * @param enabled Whether to record the code that holds a loop.
	 * @param threshold How long one task or I/O handler may hold a loop before it is
	 * recorded.
	 * @param packages Packages of the application, beside those that Spring Boot knows.
	 */
	public record Holds(@DefaultValue("true") boolean enabled, @DefaultValue("5ms") Duration threshold,
			@DefaultValue List<String> packages) {

		public Holds {
			InvalidSettingException.inRange("holds.threshold", threshold, Duration.ofMillis(1), Duration.ofHours(1));
			InvalidSettingException.packageNames("holds.packages", packages);
		}

	}

	/**
	 * Refusing requests during sustained overload.
	 *
	 * @param enabled Whether to refuse requests that have waited too long during
	 * sustained overload.
	 * @param target Wait that is tolerated during sustained overload.
	 * @param exclude Path patterns that are never refused, beside those of Actuator.
	 */
	public record Shedding(@DefaultValue("false") boolean enabled, @DefaultValue("30ms") Duration target,
			@DefaultValue List<String> exclude) {
	}

	/**
	 * The libraries that run on the loops.
	 *
	 * @param reactorHttp The WebFlux server, WebClient, RestClient on Reactor and the
	 * RSocket server.
	 * @param reactorTcp The RSocket requester and R2DBC drivers on Reactor Netty.
	 * @param management Actuator on a port of its own.
	 * @param lettuce Spring Data Redis on Lettuce.
	 * @param grpc The gRPC server and clients.
	 * @param mongodb The reactive MongoDB client.
	 */
	public record Integrations(@NestedConfigurationProperty @DefaultValue Integration reactorHttp,
			@NestedConfigurationProperty @DefaultValue Integration reactorTcp,
			@NestedConfigurationProperty @DefaultValue Integration management,
			@NestedConfigurationProperty @DefaultValue Integration lettuce,
			@NestedConfigurationProperty @DefaultValue Integration grpc,
			@NestedConfigurationProperty @DefaultValue Integration mongodb) {

		Integration of(IntegrationKind kind) {
			return switch (kind) {
				case REACTOR_HTTP -> this.reactorHttp;
				case REACTOR_TCP -> this.reactorTcp;
				case MANAGEMENT -> this.management;
				case LETTUCE -> this.lettuce;
				case GRPC -> this.grpc;
				case MONGODB -> this.mongodb;
			};
		}

	}

	/**
	 * One library's place on the loops.
	 *
	 * @param enabled Whether to run this library on the starter's loops.
	 * @param group Name of the group that it runs on.
	 */
	public record Integration(@DefaultValue("true") boolean enabled, @Nullable String group) {
	}

}
