package io.eventloops.sample.drill;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;

import io.eventloops.sample.pubsub.PubSubServer;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;

/**
 * Hands one loop short tasks faster than it can run them. A plain thread is slowed at the
 * high-water mark. Another loop may not wait, so it takes the queue on to the maximum and
 * is refused there.
 */
@Component("flood")
final class FloodDrill implements Drill {

	private static final Duration TASK_TIME = Duration.ofNanos(25_000);

	private static final Duration FROM_A_THREAD = Duration.ofSeconds(2);

	private static final Duration FROM_A_LOOP = Duration.ofMillis(500);

	private static final int MOST_TASKS = 100_000;

	private final EventLoopGroup group;

	private final EventLoopGroup clients;

	FloodDrill(PubSubServer server, @Qualifier("clients") EventLoopGroup clients) {
		this.group = server.group();
		this.clients = clients;
	}

	@Override
	public String run() throws InterruptedException {
		EventLoop loop = this.group.next();
		int refused = flood(loop, FROM_A_THREAD);
		refused += this.clients.submit(() -> flood(loop, FROM_A_LOOP)).sync().getNow();
		return "The flood of " + loop + " is over: " + refused + " tasks were refused.";
	}

	private static int flood(EventLoop loop, Duration length) {
		int refused = 0;
		long start = System.nanoTime();
		for (int i = 0; i < MOST_TASKS && System.nanoTime() - start < length.toNanos(); i++) {
			try {
				loop.execute(() -> Work.compute(TASK_TIME));
			}
			catch (RejectedExecutionException ex) {
				refused++;
			}
		}
		return refused;
	}

}
