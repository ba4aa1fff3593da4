package io.eventloops.autoconfigure.lettuce;

import io.eventloops.lettuce.internal.ReleasingTimer;
import io.lettuce.core.resource.ClientResources;
import io.netty.util.Timer;

import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.core.PriorityOrdered;

/**
 * Gives Lettuce a {@link ReleasingTimer} before the application's customizers, so that a
 * timer of theirs replaces it. Lettuce does not stop a timer that it was given.
 */
final class DefaultTimer implements ClientResourcesBuilderCustomizer, PriorityOrdered, AutoCloseable {

	private final Timer timer = new ReleasingTimer();

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

	@Override
	public void customize(ClientResources.Builder builder) {
		builder.timer(this.timer);
	}

	@Override
	public void close() {
		this.timer.stop();
	}

}
