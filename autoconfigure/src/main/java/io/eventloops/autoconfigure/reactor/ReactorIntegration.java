package io.eventloops.autoconfigure.reactor;

import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;

import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.Transport;
import io.eventloops.reactor.internal.ReactorDefaults;
import org.jspecify.annotations.Nullable;
import reactor.netty.ReactorNetty;
import reactor.netty.resources.LoopResources;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * What the three integrations on Reactor Netty need of their groups.
 */
final class ReactorIntegration implements Integration {

	private final IntegrationKind kind;

	private final Environment environment;

	private final Supplier<@Nullable String> skipReason;

	ReactorIntegration(IntegrationKind kind, Environment environment, Supplier<@Nullable String> skipReason) {
		this.kind = kind;
		this.environment = environment;
		this.skipReason = skipReason;
	}

	static @Nullable Duration quietPeriod(Environment environment) {
		return Binder.get(environment).bind("spring.reactor.netty.shutdown-quiet-period", Duration.class).orElse(null);
	}

	@Override
	public IntegrationKind kind() {
		return this.kind;
	}

	@Override
	public @Nullable String skipReason() {
		return this.skipReason.get();
	}

	@Override
	public Transport preferredTransport() {
		return ReactorDefaults.transport();
	}

	/** Shedding has to go on accepting connections while the workers are overloaded. */
	@Override
	public int acceptorThreads() {
		if (this.kind == IntegrationKind.MANAGEMENT) {
			return 0;
		}
		boolean sheds = this.kind == IntegrationKind.REACTOR_HTTP
				&& UserSettings.flag(this.environment, "eventloops.shedding.enabled", false);
		return Math.max(LoopResources.DEFAULT_IO_SELECT_COUNT, sheds ? 1 : 0);
	}

	@Override
	public void prepare(EventLoopGroupBuilder builder) {
		ReactorDefaults.applyTo(builder);
		Duration quietPeriod = Objects.requireNonNullElse(quietPeriod(this.environment),
				Duration.ofSeconds(Long.getLong(ReactorNetty.SHUTDOWN_QUIET_PERIOD, 0)));
		Duration timeout = Duration.ofSeconds(LoopResources.DEFAULT_SHUTDOWN_TIMEOUT);
		builder.shutdownQuietPeriod(quietPeriod)
			.shutdownTimeout((quietPeriod.compareTo(timeout) > 0) ? quietPeriod : timeout);
	}

}
