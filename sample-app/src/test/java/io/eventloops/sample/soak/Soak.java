package io.eventloops.sample.soak;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import io.eventloops.sample.testing.ChildProcess;
import io.eventloops.sample.testing.LineClient;
import io.eventloops.sample.testing.RunningSample;
import org.awaitility.core.ConditionTimeoutException;

import org.springframework.boot.convert.DurationStyle;

import static org.awaitility.Awaitility.await;

/**
 * Drives the sample's jar for minutes and exits with 1 if it loses, repeats or reorders a
 * message, leaks a buffer or a descriptor, or its heap keeps growing.
 */
public final class Soak {

	private static final List<String> JVM = List.of("-Xms256m", "-Xmx256m", "-XX:+ExitOnOutOfMemoryError",
			"-Dio.netty.leakDetection.level=paranoid", "-Dio.netty.leakDetection.targetRecords=0");

	private static final int SUBSCRIBERS_PER_TOPIC = 4;

	private static final int CHURN_THREADS = 3;

	private static final int HEAP_READINGS = 12;

	/** The socket that jcmd attaches to, and a file that is open for a moment. */
	private static final int SPARE_DESCRIPTORS = 2;

	private final Faults faults = new Faults();

	private final Churn churn = new Churn(this.faults);

	private final HeapTrend heap = new HeapTrend();

	private final RunningSample sample;

	private final boolean hasSelectors;

	private volatile boolean visiting = true;

	private volatile boolean publishing = true;

	private Soak(RunningSample sample, String transport) {
		this.sample = sample;
		this.hasSelectors = transport.equals("nio");
	}

	public static void main(String[] args) throws Exception {
		Duration duration = DurationStyle.detectAndParse(args[0]);
		int connections = Integer.parseInt(args[1]);
		if (duration.toSeconds() < 30 || connections < SUBSCRIBERS_PER_TOPIC) {
			throw new IllegalArgumentException("A soak needs a duration of 30s or more, and 4 connections or more");
		}
		String transport = args[2].strip().toLowerCase(Locale.ROOT);
		long found;
		try (RunningSample sample = new RunningSample(
				RunningSample.command(JVM, RunningSample.settingsFor(transport)))) {
			System.out.printf("Soak of %s with %d connections on %s and Java %s; the sample's log is %s%n", args[0],
					connections, transport, Runtime.version(), sample.process().log());
			found = new Soak(sample, transport).run(duration, connections);
		}
		System.out.println((found == 0) ? "PASSED" : "FAILED with " + found + " faults");
		System.exit((found == 0) ? 0 : 1);
	}

	private long run(Duration duration, int connections) throws Exception {
		startEveryLoop();
		startTheFloodingLoop();
		long descriptors = descriptors();
		try (Audience audience = new Audience(this.faults)) {
			int topics = connections / SUBSCRIBERS_PER_TOPIC;
			audience.connect(this.sample.port(), connections, topics);
			List<Publisher> publishers = IntStream.range(0, Message.PUBLISHERS)
				.mapToObj((id) -> new Publisher(id, topics))
				.toList();
			drive(duration, publishers, audience);
			expectNone("subscribers miss messages", () -> audience.countIncomplete(publishers));
		}
		expectNone("channels are left", () -> this.sample.total("/channels") - 1);
		expectNone("descriptors have leaked", () -> descriptors() - descriptors - SPARE_DESCRIPTORS);
		if (this.heap.keepsGrowing()) {
			this.faults.add("the heap keeps growing");
		}
		System.out.printf("Heap growth %d KiB; descriptors %d before, %d after%n", this.heap.growth() / 1024,
				descriptors, descriptors());
		checkLog();
		return this.faults.count();
	}

	private void drive(Duration duration, List<Publisher> publishers, Audience audience) throws Exception {
		int port = this.sample.port();
		List<Thread> senders = publishers.stream()
			.map((publisher) -> this.faults.watch("publisher", () -> publisher.publish(port, () -> this.publishing)))
			.toList();
		List<Thread> visitors = new ArrayList<>(List.of(this.faults.watch("drills", this::runDrills)));
		IntStream.range(0, CHURN_THREADS)
			.forEach((id) -> visitors
				.add(this.faults.watch("churn", () -> this.churn.run(port, id, () -> this.visiting))));
		long start = System.nanoTime();
		for (int i = 1; i <= HEAP_READINGS; i++) {
			Duration due = duration.multipliedBy(i).dividedBy(HEAP_READINGS);
			Thread.sleep(Math.max(0, due.minusNanos(System.nanoTime() - start).toMillis()));
			long live = liveHeap();
			this.heap.add(live);
			System.out.printf(
					"%4d s: %d messages checked, %d visits, %d stalls, %d producer waits, %d rebuilds, live heap %d KiB%n",
					due.toSeconds(), audience.received(), this.churn.visits(), this.sample.total("/stalls"),
					this.sample.total("/waits"), this.hasSelectors ? this.sample.total("/selector/rebuilds") : 0,
					live / 1024);
		}
		// Visitors wait for messages, so they stop first.
		this.visiting = false;
		for (Thread thread : visitors) {
			thread.join();
		}
		this.publishing = false;
		for (Thread thread : senders) {
			thread.join();
		}
	}

	private boolean runDrills() throws IOException, InterruptedException {
		List<String> drills = this.hasSelectors ? List.of("stall", "flood", "rebuild") : List.of("stall", "flood");
		Random random = new Random(1);
		while (this.visiting) {
			int status = this.sample.drill(drills.get(random.nextInt(drills.size())));
			if (status != 202 && status != 409) {
				this.faults.add("a drill was answered with " + status);
			}
			Thread.sleep(random.nextInt(10_000));
		}
		return true;
	}

	/** A loop opens its selector when it is first used, which is not a leak. */
	private void startEveryLoop() throws Exception {
		for (int left = this.sample.loops(this.sample.group()).size(); left > 0; left--) {
			try (LineClient client = this.sample.connect()) {
				this.faults.expect("PONG", client.ask("PING"));
			}
		}
		expectNone("channels are left", () -> this.sample.total("/channels") - 1);
	}

	private void startTheFloodingLoop() throws Exception {
		this.sample.drill("flood");
		await().atMost(Duration.ofSeconds(30))
			.until(() -> this.sample.loops("clients").get(0).required("selects").asLong() > 0);
	}

	private void expectNone(String what, Callable<Long> count) throws Exception {
		try {
			await().atMost(Duration.ofSeconds(30)).pollInterval(Duration.ofMillis(500)).until(count, (n) -> n <= 0);
		}
		catch (ConditionTimeoutException ex) {
			this.faults.add(count.call() + " " + what);
		}
	}

	/** Netty reports a leaked buffer at the first allocation after it was collected. */
	private void checkLog() throws Exception {
		liveHeap();
		startEveryLoop();
		this.sample.process().terminate();
		this.sample.process().awaitExit();
		this.sample.process()
			.output()
			.lines()
			.filter(Pattern.compile("LEAK:| ERROR |Exception(:|$)").asPredicate())
			.forEach((line) -> this.faults.add("the sample logged: " + line));
	}

	/** Without the HTTP connections that the soak's client keeps in its pool. */
	private long descriptors() throws IOException, InterruptedException {
		long open = this.sample.json("/actuator/metrics/process.files.open")
			.requiredAt("/measurements/0/value")
			.asLong();
		return open - this.sample.loops("web").stream().mapToLong((loop) -> loop.required("channels").asLong()).sum();
	}

	/** The histogram collects garbage first, and ends with the total of what is left. */
	private long liveHeap() throws IOException {
		String histogram = ChildProcess
			.run(RunningSample.jdkTool("jcmd"), String.valueOf(this.sample.process().pid()), "GC.class_histogram")
			.strip();
		return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
	}

}
