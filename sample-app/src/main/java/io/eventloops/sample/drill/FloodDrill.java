package io.eventloops.sample.drill;

import java.time.Duration;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;

import org.springframework.stereotype.Component;

/**
 * Hands one loop short tasks faster than it can run them. The queue climbs to the
 * high-water mark, where the producer is slowed.
 */
@Component("flood")
final class FloodDrill implements Drill {

	private static final Duration LENGTH = Duration.ofSeconds(3);

	private static final Duration TASK_TIME = Duration.ofNanos(25_000);

	private static final int MAX_TASKS = 150_000;

	private final EventLoopGroup group;

	FloodDrill(EventLoopGroup group) {
		this.group = group;
	}

	@Override
	public void run() throws InterruptedException {
		EventLoop loop = this.group.next();
		long start = System.nanoTime();
		for (int i = 1; i < MAX_TASKS && System.nanoTime() - start < LENGTH.toNanos(); i++) {
			loop.execute(FloodDrill::work);
		}
		loop.submit(FloodDrill::work).sync();
	}

	private static void work() {
		long start = System.nanoTime();
		while (System.nanoTime() - start < TASK_TIME.toNanos()) {
			Thread.onSpinWait();
		}
	}

}
