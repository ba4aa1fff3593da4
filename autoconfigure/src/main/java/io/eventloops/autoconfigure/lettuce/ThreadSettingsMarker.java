package io.eventloops.autoconfigure.lettuce;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;

import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.lettuce.core.resource.ThreadFactoryProvider;
import io.netty.util.concurrent.DefaultThreadFactory;

import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.core.PriorityOrdered;

/**
 * Finds out whether the application's customizers have configured Lettuce's threads, as
 * the builder has no getters. It runs before them and sets values that can be recognized
 * afterwards. Lettuce's default pool size would not do: it is what a user's choice
 * happens to be on some machine.
 */
final class ThreadSettingsMarker implements ClientResourcesBuilderCustomizer, PriorityOrdered, ThreadFactoryProvider {

	private static final int UNTOUCHED = Integer.MAX_VALUE;

	private final Set<String> askedFor = ConcurrentHashMap.newKeySet();

	private final boolean active;

	ThreadSettingsMarker(boolean active) {
		this.active = active;
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

	@Override
	public void customize(ClientResources.Builder builder) {
		if (this.active) {
			builder.ioThreadPoolSize(UNTOUCHED).threadFactoryProvider(this);
		}
	}

	/** Makes the threads that Lettuce makes by default. */
	@Override
	public ThreadFactory getThreadFactory(String pool) {
		this.askedFor.add(pool);
		return new DefaultThreadFactory(pool, true);
	}

	/**
	 * Looks at the builder after the customizers, and takes the marked size out again.
	 */
	Optional<Findings> inspect(ClientResources.Builder builder) {
		if (!this.active) {
			return Optional.empty();
		}
		this.askedFor.clear();
		// What it builds opens no loop until a client connects.
		ClientResources draft = builder.build();
		draft.shutdown();
		boolean sizeUntouched = draft.ioThreadPoolSize() == UNTOUCHED;
		if (sizeUntouched) {
			builder.ioThreadPoolSize(DefaultClientResources.DEFAULT_IO_THREADS);
		}
		return Optional.of(new Findings(draft, !sizeUntouched || this.askedFor.isEmpty(),
				!this.askedFor.contains("lettuce-timer")));
	}

	/**
	 * What the customizers have done.
	 *
	 * @param draft resources with their values, already shut down
	 * @param ownThreads whether they set a pool size or a provider of groups or threads
	 * @param ownTimer whether they set a timer
	 */
	record Findings(ClientResources draft, boolean ownThreads, boolean ownTimer) {
	}

}
