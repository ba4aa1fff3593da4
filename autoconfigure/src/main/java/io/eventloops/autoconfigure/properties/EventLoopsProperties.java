package io.eventloops.autoconfigure.properties;

import java.util.Map;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties that stand beside the top-level {@link GroupProperties}.
 *
 * @param enabled Whether to create event loops and put libraries on them.
 * @param groups Further groups, by name. Each inherits the top-level settings.
 * @param integrations The libraries that run on the loops.
 */
@ConfigurationProperties(EventLoopsProperties.PREFIX)
public record EventLoopsProperties(@DefaultValue("true") boolean enabled, Map<String, GroupProperties> groups,
		Integrations integrations) {

	static final String PREFIX = "eventloops";

	/**
	 * The libraries that run on the loops.
	 *
	 * @param reactorHttp The WebFlux server, WebClient, RestClient on Reactor and the
	 * RSocket server.
	 * @param reactorTcp The RSocket requester and R2DBC drivers on Reactor Netty.
	 * @param management Actuator on a port of its own.
	 * @param lettuce Spring Data Redis on Lettuce.
	 * @param grpc The gRPC server and clients.
	 */
	public record Integrations(@NestedConfigurationProperty @DefaultValue Integration reactorHttp,
			@NestedConfigurationProperty @DefaultValue Integration reactorTcp,
			@NestedConfigurationProperty @DefaultValue Integration management,
			@NestedConfigurationProperty @DefaultValue Integration lettuce,
			@NestedConfigurationProperty @DefaultValue Integration grpc) {

		Integration of(IntegrationKind kind) {
			return switch (kind) {
				case REACTOR_HTTP -> this.reactorHttp;
				case REACTOR_TCP -> this.reactorTcp;
				case MANAGEMENT -> this.management;
				case LETTUCE -> this.lettuce;
				case GRPC -> this.grpc;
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
