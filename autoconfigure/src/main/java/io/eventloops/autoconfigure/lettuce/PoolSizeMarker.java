package io.eventloops.autoconfigure.lettuce;

import io.lettuce.core.resource.ClientResources;

import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.core.PriorityOrdered;

/**
 * Runs before the application's customizers and sets a pool size that nobody would
 * choose. If that is still there after them, none has set a size or a provider. Lettuce's
 * default size would not tell: it is what a user's choice happens to be on some machine.
 */
final class PoolSizeMarker implements ClientResourcesBuilderCustomizer, PriorityOrdered {

	private static final int UNTOUCHED = Integer.MAX_VALUE;

	private final boolean active;

	PoolSizeMarker(boolean active) {
		this.active = active;
	}

	static boolean isIntact(ClientResources resources) {
		return resources.ioThreadPoolSize() == UNTOUCHED;
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

	@Override
	public void customize(ClientResources.Builder builder) {
		if (this.active) {
			builder.ioThreadPoolSize(UNTOUCHED);
		}
	}

}
