package io.eventloops.sample.drill;

import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.netty.util.concurrent.EventExecutor;

import org.springframework.stereotype.Component;

/**
 * Moves the server's connections to new selectors, which no client should notice.
 */
@Component("rebuild")
final class RebuildDrill implements Drill {

	private final ManagedNioEventLoopGroup group;

	RebuildDrill(ManagedNioEventLoopGroup group) {
		this.group = group;
	}

	@Override
	public String run() throws InterruptedException {
		this.group.rebuildSelectors();
		for (EventExecutor loop : this.group) {
			// Tasks run in order, so this one ends after the rebuild.
			loop.submit(() -> true).sync();
		}
		return "The default group's loops are on new selectors.";
	}

}
