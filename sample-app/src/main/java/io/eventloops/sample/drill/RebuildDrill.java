package io.eventloops.sample.drill;

import java.util.concurrent.CountDownLatch;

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
			// A listener runs after the rebuild, and unlike a task of ours it is not
			// refused during a flood.
			CountDownLatch rebuilt = new CountDownLatch(1);
			loop.newSucceededFuture(true).addListener((_) -> rebuilt.countDown());
			rebuilt.await();
		}
		return "The default group's loops are on new selectors.";
	}

}
