package io.eventloops.autoconfigure.reactor;

import java.time.Duration;
import java.util.function.Supplier;

import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.Transport;
import io.eventloops.reactor.ReactorDefaults;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * What the three integrations on Reactor Netty need of their groups.
 */
final class ReactorIntegration implements Integration {

	private static final Duration REACTORS_TIMEOUT = Duration.ofSeconds(15);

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

	/** Database drivers keep every socket feature that they have without the starter. */
	@Override
	public @Nullable Transport preferredTransport() {
		return (this.kind == IntegrationKind.REACTOR_TCP) ? ReactorDefaults.transport() : null;
	}

	@Override
	public void prepare(EventLoopGroupBuilder builder) {
		ReactorDefaults.applyTo(builder);
		Duration quietPeriod = quietPeriod(this.environment);
		if (quietPeriod != null) {
			builder.shutdownQuietPeriod(quietPeriod);
			if (quietPeriod.compareTo(REACTORS_TIMEOUT) > 0) {
				builder.shutdownTimeout(quietPeriod);
			}
		}
	}

}
