package io.eventloops.sample.pubsub;

import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

import io.eventloops.sample.testing.LineClient;
import io.netty.util.concurrent.EventExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

@Timeout(120)
@ExtendWith(OutputCaptureExtension.class)
class DeliveryTests {

	private static final Duration NEVER = Duration.ofMinutes(1);

	private static final String PADDING = " " + "x".repeat(1000);

	/** More than the kernel's buffers can hide. */
	private static final int MANY = 20_000;

	@AutoClose("shutdownNow")
	private final ExecutorService threads = Executors.newCachedThreadPool();

	private final AtomicInteger acknowledged = new AtomicInteger();

	@Test
	void eachPublisherKeepsItsOrderAcrossLoops() throws Exception {
		try (ServerFixture fixture = new ServerFixture(NEVER)) {
			LineClient subscriber = fixture.subscribe("t");
			for (int id = 0; id < 4; id++) {
				publish(fixture.connect(), id, 2000);
			}
			int[] next = new int[4];
			for (int i = 0; i < 8000; i++) {
				String line = subscriber.read();
				int id = line.charAt("MSG t ".length()) - '0';
				assertThat(line).isEqualTo(message(id, next[id]++));
			}
		}
	}

	@Test
	void aSubscriberThatPausesHoldsThePublisherBackAndMissesNothing() throws Exception {
		try (ServerFixture fixture = new ServerFixture(NEVER)) {
			LineClient subscriber = fixture.subscribe("t");
			Future<String> last = publish(fixture.connect(), 0, MANY);
			assertThat(awaitStandstill()).isLessThan(MANY);
			readInOrder(subscriber, MANY);
			assertThat(last.get()).isEqualTo("OK 1");
		}
	}

	@Test
	void aSubscriberOnAStalledLoopHoldsThePublisherBackToo() throws Exception {
		try (ServerFixture fixture = new ServerFixture(NEVER)) {
			LineClient subscriber = fixture.subscribe("t");
			LineClient publisher = fixture.connect();
			// The listener is on the first loop, so the subscriber is on the second.
			CompletableFuture<Boolean> released = new CompletableFuture<>();
			Iterator<EventExecutor> loops = fixture.group.iterator();
			loops.next();
			loops.next().execute(released::join);
			try {
				publish(publisher, 0, 1000);
				assertThat(awaitStandstill()).isLessThan(100);
			}
			finally {
				released.complete(true);
			}
			readInOrder(subscriber, 1000);
		}
	}

	@Test
	void aSubscriberThatStaysSlowIsToldAfterAGaplessRunAndThePublisherGoesOn(CapturedOutput log) throws Exception {
		try (ServerFixture fixture = new ServerFixture(Duration.ofSeconds(3))) {
			LineClient slow = fixture.subscribe("t");
			Future<String> last = publish(fixture.connect(), 0, MANY);
			patiently().until(() -> log.getAll().contains("does not read fast enough"));
			int count = 0;
			String line = slow.read();
			while (line.startsWith("MSG")) {
				assertThat(line).isEqualTo(message(0, count++));
				line = slow.read();
			}
			assertThat(line).isEqualTo("ERR too slow");
			assertThat(slow.read()).isNull();
			assertThat(last.get()).isEqualTo("OK 0");
		}
	}

	@Test
	void aSubscriberThatNeverReadsAgainIsReset() throws Exception {
		try (ServerFixture fixture = new ServerFixture(Duration.ofMillis(300))) {
			LineClient gone = fixture.subscribe("t");
			publish(fixture.connect(), 0, MANY);
			patiently().until(() -> fixture.connections() <= 1);
			assertThatIOException().isThrownBy(() -> readInOrder(gone, MANY));
		}
	}

	@Test
	void aStopDeliversEveryAcknowledgedMessageBeforeItsGoodbye() throws Exception {
		try (ServerFixture fixture = new ServerFixture(NEVER)) {
			List<LineClient> subscribers = List.of(fixture.subscribe("t"), fixture.subscribe("t"));
			LineClient publisher = fixture.connect();
			Future<String> last = publish(publisher, 0, MANY);
			awaitStandstill();
			Future<?> stopped = this.threads.submit(() -> fixture.server.stop());
			assertThat(last.get()).isEqualTo("BYE");
			publisher.close();
			for (LineClient subscriber : subscribers) {
				readInOrder(subscriber, this.acknowledged.get());
				assertThat(subscriber.read()).isEqualTo("BYE");
				subscriber.close();
			}
			stopped.get();
		}
	}

	/** Publishes without waiting for answers. The result is the last answer. */
	private Future<String> publish(LineClient publisher, int id, int count) {
		this.threads.submit(() -> {
			for (int i = 0; i < count; i++) {
				publisher.write("PUB t " + id + " " + i + PADDING + "\n");
			}
			return true;
		});
		return this.threads.submit(() -> {
			String answer = "";
			for (int i = 0; i < count; i++) {
				answer = publisher.read();
				if (!answer.startsWith("OK")) {
					break;
				}
				this.acknowledged.incrementAndGet();
			}
			return answer;
		});
	}

	private int awaitStandstill() {
		AtomicInteger seen = new AtomicInteger();
		patiently().during(Duration.ofMillis(300)).until(() -> {
			int now = this.acknowledged.get();
			return seen.getAndSet(now) == now && now > 0;
		});
		return seen.get();
	}

	private static void readInOrder(LineClient subscriber, int count) throws IOException {
		for (int i = 0; i < count; i++) {
			assertThat(subscriber.read()).isEqualTo(message(0, i));
		}
	}

	private static String message(int id, int number) {
		return "MSG t " + id + " " + number + PADDING;
	}

}
