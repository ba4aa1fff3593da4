package io.eventloops.testing;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Keeps a loop inside one task until it is closed.
 */
public final class HeldLoop implements AutoCloseable {

	private final CountDownLatch entered = new CountDownLatch(1);

	private final CountDownLatch released = new CountDownLatch(1);

	private HeldLoop() {
	}

	/** Returns once the loop is inside the task. */
	public static HeldLoop hold(Executor loop) throws InterruptedException {
		HeldLoop held = new HeldLoop();
		loop.execute(held::block);
		assertThat(held.entered.await(30, TimeUnit.SECONDS)).as("the loop took the task").isTrue();
		return held;
	}

	private void block() {
		this.entered.countDown();
		try {
			this.released.await();
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
		}
	}

	@Override
	public void close() {
		this.released.countDown();
	}

}
