package io.eventloops.loop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class SleepStateTests {

	private final SleepState sleep = SleepState.create();

	private final AtomicInteger systemCalls = new AtomicInteger();

	@Test
	void ofTwoRacingCallersOneMakesTheSystemCall() {
		int rounds = 200_000;
		AtomicBoolean going = new AtomicBoolean(true);
		Runnable systemCall = this.systemCalls::incrementAndGet;
		CompletableFuture<Void> rival = OneLoop.onNewThread(() -> {
			while (going.get()) {
				this.sleep.wake(systemCall);
			}
			return null;
		});
		for (int round = 0; round < rounds; round++) {
			this.sleep.announce();
			OneLoop.spin(round % 200);
			this.sleep.wake(systemCall);
			this.sleep.end(0);
		}
		going.set(false);
		rival.join();
		assertThat(this.systemCalls).hasValue(rounds);
		assertThat(this.sleep.wakeups()).isEqualTo(rounds);
	}

	@Test
	void aWakeUpThatFailsIsLeftToTheNextCaller() {
		this.sleep.announce();
		assertThatExceptionOfType(StackOverflowError.class).isThrownBy(() -> this.sleep.wake(() -> {
			throw new StackOverflowError();
		}));
		this.sleep.wake(this.systemCalls::incrementAndGet);
		assertThat(this.systemCalls).hasValue(1);
	}

}
