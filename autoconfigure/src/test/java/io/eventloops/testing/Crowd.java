package io.eventloops.testing;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Callers who each ask again as soon as they have an answer. They keep a backlog standing
 * at a loop however fast or loaded the machine is.
 */
public final class Crowd implements AutoCloseable {

	private static final int SIZE = 80;

	private static final Duration WORK = Duration.ofMillis(4);

	private final ExecutorService threads = Executors.newCachedThreadPool();

	private final AtomicLong refusals = new AtomicLong();

	private final AtomicReference<Exception> failure = new AtomicReference<>();

	private volatile boolean calling = true;

	public Crowd(Callable<Caller> callers) {
		for (int i = 0; i < SIZE; i++) {
			this.threads.execute(() -> {
				try (Caller caller = callers.call()) {
					while (this.calling) {
						this.refusals.addAndGet(caller.isRefused() ? 1 : 0);
					}
				}
				catch (Exception ex) {
					this.failure.set(ex);
				}
			});
		}
	}

	/** What a handler should do for each of their requests. */
	public static void work() throws InterruptedException {
		Thread.sleep(WORK.toMillis());
	}

	public long refusals() {
		return this.refusals.get();
	}

	public void awaitRefusals() {
		await().atMost(Duration.ofMinutes(1)).until(() -> refusals() > 0 || this.failure.get() != null);
		assertThat(this.failure.get()).isNull();
	}

	@Override
	public void close() throws InterruptedException {
		this.calling = false;
		this.threads.shutdown();
		assertThat(this.threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
		assertThat(this.failure.get()).isNull();
	}

	public interface Caller extends AutoCloseable {

		/** Makes one call. */
		boolean isRefused() throws IOException;

		@Override
		default void close() throws IOException {
		}

	}

}
