package io.eventloops.autoconfigure.internal;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.eventloops.loop.internal.InvalidSettingException;

/**
 * Builds a group from, in rising precedence: what its libraries would have made, the
 * user's settings, and the customizers.
 */
record GroupFactory(UserSettings settings, Consumer<EventLoopGroupBuilder> customizers,
		List<Integration> integrations) {

	ManagedEventLoopGroup group(String name) {
		List<Integration> users = this.integrations.stream()
			.filter((integration) -> this.settings.groupOf(integration.kind()).equals(name))
			.toList();
		Transport transport = Stream
			.concat(Stream.ofNullable(this.settings.transportOf(name)),
					users.stream().map(Integration::preferredTransport))
			.filter(Objects::nonNull)
			.findFirst()
			.orElse(Transport.NIO);
		return build(name, users, transport, 0);
	}

	ManagedEventLoopGroup acceptor(Integration integration, Transport transport) {
		return build(integration.kind().acceptorGroup(), List.of(integration), transport,
				integration.acceptorThreads());
	}

	private ManagedEventLoopGroup build(String name, List<Integration> users, Transport transport, int threads) {
		// Daemons like a library's own threads, or a command-line application would never
		// exit.
		EventLoopGroupBuilder builder = new EventLoopGroupBuilder(name)
			.daemon(!users.isEmpty() && !name.equals(GroupSettings.DEFAULT_NAME));
		try {
			users.forEach((integration) -> integration.prepare(builder));
			this.settings.applyTo(builder, threads);
			this.customizers.accept(builder);
			return builder.build(transport);
		}
		catch (InvalidSettingException ex) {
			throw this.settings.blame(name, ex);
		}
	}

}
