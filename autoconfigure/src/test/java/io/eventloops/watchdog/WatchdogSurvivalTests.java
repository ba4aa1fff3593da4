package io.eventloops.watchdog;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.EventLoopsHealthIndicator;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.metrics.EventLoopMetrics;
import io.eventloops.testing.ForkedJvm;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import reactor.blockhound.BlockHound;

import org.springframework.boot.health.contributor.Status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class WatchdogSurvivalTests {

	@Test
	void stallsAreFoundAfterTheHeapWasFull() throws Exception {
		assertThat(ForkedJvm.run(FullHeap.class, List.of("-Xmx32m", "-XX:+UseSerialGC")))
			.contains("stalled in " + HeldLoop.class.getName(), "failure: null");
	}

	@Test
	void monitoringMakesNoBlockingCallOnALoop() throws Exception {
		assertThat(ForkedJvm.run(UnderBlockHound.class, List.of("-XX:+AllowRedefinitionToAddDeleteMethods")))
			.contains("monitoring: []", "control: [java.lang.Thread.sleep");
	}

	@Test
	void healthIsDownAndSaysWhyWhileEveryLookFails() throws Exception {
		try (ManagedEventLoopGroup group = oneLoop(); Watchdog watchdog = Watchdog.start(List.of(group))) {
			EventLoopsHealthIndicator health = new EventLoopsHealthIndicator(List.of(group), watchdog);
			AtomicBoolean broken = new AtomicBoolean(true);
			watchdog.onLag(group.monitors().get(0), (lag) -> {
				if (broken.get()) {
					throw new NoClassDefFoundError("Missing");
				}
			});
			group.submit(() -> "start").get();
			await().until(() -> health.health().getStatus().equals(Status.DOWN));
			assertThat(health.health().getDetails().get("watchdog")).asString()
				.contains("NoClassDefFoundError: Missing");
			broken.set(false);
			await().until(() -> health.health().getStatus().equals(Status.UP));
		}
	}

	@Test
	void aListenersExceptionIsLoggedOnceAndStopsNoOtherListener() throws Exception {
		try (LogCapture log = new LogCapture();
				ManagedEventLoopGroup group = oneLoop();
				Watchdog watchdog = Watchdog.start(List.of(group))) {
			List<Long> lags = new CopyOnWriteArrayList<>();
			watchdog.onLag(group.monitors().get(0), (lag) -> {
				throw new IllegalStateException("faulty");
			});
			watchdog.onLag(group.monitors().get(0), lags::add);
			group.submit(() -> "start").get();
			await().until(() -> lags.size() > 2);
			assertThat(log.containing("a lag listener threw")).hasSize(1);
		}
	}

	private static ManagedEventLoopGroup oneLoop() {
		return new EventLoopGroupBuilder("survivor").threads(1).stallThreshold(Duration.ofMillis(100)).build();
	}

	private static Stall awaitStall(ManagedEventLoopGroup group, Watchdog watchdog) throws InterruptedException {
		LoopMonitor loop = group.monitors().get(0);
		try (HeldLoop held = HeldLoop.hold(group)) {
			return await().atMost(Duration.ofSeconds(30))
				.until(() -> watchdog.currentStall(loop),
						(stall) -> stall != null && stall.frame().contains("HeldLoop"));
		}
	}

	static final class FullHeap {

		private static Object[] ballast;

		public static void main(String[] args) throws Exception {
			try (ManagedEventLoopGroup group = oneLoop(); Watchdog watchdog = Watchdog.start(List.of(group))) {
				CountDownLatch looked = new CountDownLatch(1);
				watchdog.onLag(group.monitors().get(0), (lag) -> looked.countDown());
				group.submit(() -> "start").get();
				looked.await();
				// A stall passes its threshold while there is no memory to describe it.
				try (HeldLoop held = HeldLoop.hold(group)) {
					keepHeapFull();
				}
				System.out.println("stalled in " + awaitStall(group, watchdog).frame());
				System.out.println("failure: " + watchdog.failure());
			}
		}

		private static void keepHeapFull() {
			long end = System.nanoTime() + Duration.ofSeconds(2).toNanos();
			int size = 1 << 16;
			while (System.nanoTime() < end) {
				try {
					Object[] more = new Object[size];
					more[0] = ballast;
					ballast = more;
				}
				catch (OutOfMemoryError ex) {
					size = Math.max(1, size / 16);
				}
			}
			ballast = null;
		}

	}

	static final class UnderBlockHound {

		public static void main(String[] args) throws Exception {
			List<String> calls = new CopyOnWriteArrayList<>();
			BlockHound.install((builder) -> builder.blockingMethodCallback((method) -> {
				if (!method.getClassName().equals("jdk.internal.misc.Unsafe") || !isHeldOnPurpose()) {
					calls.add(method.toString());
					new Exception(method.toString()).printStackTrace();
				}
			}));
			try (ManagedEventLoopGroup group = oneLoop(); Watchdog watchdog = Watchdog.start(List.of(group))) {
				List<ManagedEventLoopGroup> groups = List.of(group);
				EventLoopsEndpoint endpoint = new EventLoopsEndpoint(groups, watchdog, Map::of);
				MeterRegistry registry = new SimpleMeterRegistry();
				new EventLoopMetrics(groups, watchdog).bindTo(registry);
				Runnable readEverything = () -> {
					endpoint.eventLoops();
					new EventLoopsHealthIndicator(groups, watchdog).health();
					registry.forEachMeter((meter) -> meter.measure().forEach(Measurement::getValue));
				};
				group.submit(readEverything).get();
				awaitStall(group, watchdog);
				group.submit(readEverything).get();
				System.out.println("monitoring: " + calls);
				group.submit(() -> {
					Thread.sleep(1);
					return null;
				}).get();
				System.out.println("control: " + calls);
			}
		}

		private static boolean isHeldOnPurpose() {
			return StackWalker.getInstance()
				.walk((frames) -> frames.anyMatch((frame) -> frame.getClassName().equals(HeldLoop.class.getName())));
		}

	}

}
