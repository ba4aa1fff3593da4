package io.eventloops.lettuce.internal;

import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

import io.netty.util.Timeout;
import io.netty.util.Timer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class ReleasingTimerTests {

	@AutoClose("stop")
	private final Timer timer = new ReleasingTimer();

	@Test
	void aCancelledTaskCanBeCollectedBeforeTheNextTick() throws Exception {
		CountDownLatch ticking = new CountDownLatch(1);
		CountDownLatch release = new CountDownLatch(1);
		Timeout holder = this.timer.newTimeout((timeout) -> {
			ticking.countDown();
			release.await();
		}, 0, TimeUnit.SECONDS);
		ticking.await();
		assertThat(holder.isExpired()).isTrue();
		assertThat(holder.cancel()).isFalse();
		WeakReference<?> command = scheduleAndCancel();
		await().untilAsserted(() -> {
			System.gc();
			assertThat(command.get()).isNull();
		});
		release.countDown();
	}

	private WeakReference<?> scheduleAndCancel() {
		CompletableFuture<Timeout> command = new CompletableFuture<>();
		Timeout timeout = this.timer.newTimeout(command::complete, 1, TimeUnit.MINUTES);
		assertThat(timeout.cancel()).isTrue();
		assertThat(timeout.isCancelled()).isTrue();
		return new WeakReference<>(command);
	}

}
