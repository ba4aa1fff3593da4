package io.eventloops.watchdog;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.Programs;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class JvmPauseTests {

	@Test
	void aStoppedJvmIsNeitherAStallNorHeldTime() throws Exception {
		Path shell = Programs.require("sh");
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
				System.getProperty("java.class.path"), Paused.class.getName())
			.redirectErrorStream(true)
			.start();
		try (BufferedReader output = process.inputReader()) {
			assertThat(output.lines().anyMatch("held"::equals)).isTrue();
			// The pause is the fault under test: twice the default threshold, within one
			// task.
			String pause = "kill -STOP %1$d && sleep 2 && kill -CONT %1$d".formatted(process.pid());
			assertThat(new ProcessBuilder(shell.toString(), "-c", pause).start().waitFor()).isZero();
			process.getOutputStream().close();
			assertThat(output.lines()).contains("stalls: 0", "pause left out: true");
		}
		finally {
			process.destroyForcibly().waitFor(10, TimeUnit.SECONDS);
		}
	}

	@Test
	void shortWorkThatWaitsForAProcessorIsNoHold() throws Exception {
		AtomicBoolean crowded = new AtomicBoolean(true);
		try (ManagedEventLoopGroup group = new EventLoopGroupBuilder("starved").threads(1).build();
				Watchdog watchdog = Watchdog.start(List.of(group))) {
			for (int i = 0; i < 3 * Runtime.getRuntime().availableProcessors(); i++) {
				new Thread(() -> {
					while (crowded.get()) {
						Thread.onSpinWait();
					}
				}).start();
			}
			AtomicLong delayed = new AtomicLong();
			await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(1)).until(() -> {
				group.invokeAll(Collections.nCopies(50, () -> delayed.addAndGet(delayOfShortWork())));
				return delayed.get() > TimeUnit.SECONDS.toNanos(1);
			});
			assertThat(watchdog.heldTime(group).toNanos()).isLessThan(delayed.get() / 4);
		}
		finally {
			crowded.set(false);
		}
	}

	/** Computes for 1 ms, and returns how long that took if it was as long as a hold. */
	private static long delayOfShortWork() {
		ThreadMXBean threads = ManagementFactory.getThreadMXBean();
		long start = System.nanoTime();
		long end = threads.getCurrentThreadCpuTime() + TimeUnit.MILLISECONDS.toNanos(1);
		while (threads.getCurrentThreadCpuTime() < end) {
			Thread.onSpinWait();
		}
		long took = System.nanoTime() - start;
		return (took >= HoldSettings.DEFAULTS.threshold().toNanos()) ? took : 0;
	}

	static final class Paused {

		private Paused() {
		}

		public static void main(String[] args) throws IOException, InterruptedException {
			try (ManagedEventLoopGroup group = new EventLoopGroupBuilder("paused").threads(1).build();
					Watchdog watchdog = Watchdog.start(List.of(group))) {
				LoopMonitor loop = group.monitors().get(0);
				long start = System.nanoTime();
				try (HeldLoop held = HeldLoop.hold(group)) {
					awaitLooks(watchdog, loop);
					System.out.println("held");
					System.in.readAllBytes();
					awaitLooks(watchdog, loop);
					System.out.println("stalls: " + loop.snapshot().load().stalls());
					long notHeld = System.nanoTime() - start - watchdog.heldTime(group).toNanos();
					System.out.println("pause left out: " + (notHeld > TimeUnit.MILLISECONDS.toNanos(1900)));
				}
			}
		}

		private static void awaitLooks(Watchdog watchdog, LoopMonitor loop) throws InterruptedException {
			CountDownLatch looks = new CountDownLatch(2);
			watchdog.onLag(loop, (lag) -> looks.countDown());
			looks.await();
		}

	}

}
