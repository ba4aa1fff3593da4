package io.eventloops.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

import io.eventloops.benchmark.OpenLoop.Call;
import io.eventloops.benchmark.OverloadServer.Contender;

/**
 * Offers a WebFlux server more than it can serve. Its rows are shares and not times, so
 * it writes a table and a chart of its own, from one round.
 */
final class OverloadWork {

	private static final Scenario KEPT = new Scenario("kept-connections", 1, true, "compute", 2000, true);

	private static final Scenario NEW = new Scenario("new-connections", 1, true, "compute", 2000, false);

	private static final List<Scenario> SCENARIOS = List.of(KEPT, NEW,
			new Scenario("cheap", 1, true, "compute", 500, true),
			new Scenario("costly", 1, true, "compute", 10_000, true),
			new Scenario("nio", 1, false, "compute", 2000, true),
			// Handlers that sleep stand in for a processor for each loop.
			new Scenario("four-loops", 4, true, "sleep", 4000, true));

	private static final double CALM = 0.8;

	private static final int WARM_UP_SECONDS = 5;

	private static final int SECONDS = 2;

	private final List<OverloadResult> results = new ArrayList<>();

	private final Map<Scenario, Double> capacities = new HashMap<>();

	private OverloadWork() {
	}

	/**
	 * {@code overload} runs every contender in the first two scenarios, and shedding
	 * alone in the others. {@code overload-<scenario>} runs every contender in that
	 * scenario.
	 */
	static void run(Pattern only, Path directory) throws IOException {
		boolean usual = only.matcher("overload").matches();
		OverloadWork work = new OverloadWork();
		for (Contender contender : Contender.values()) {
			work.measure(contender,
					SCENARIOS.stream()
						.filter((scenario) -> usual
								? List.of(KEPT, NEW).contains(scenario) || contender == Contender.SHEDDING_ON
								: only.matcher("overload-" + scenario.name()).matches())
						.toList());
		}
		if (!work.results.isEmpty()) {
			String name = "overload-java" + Runtime.version().feature();
			String table = OverloadResult.table(work.results);
			Files.writeString(Files.createDirectories(directory).resolve(name + ".md"), table);
			Files.writeString(directory.resolve(name + ".svg"), OverloadChart.of(work.results));
			System.out.println(table);
		}
	}

	/** Scenarios that differ only in their requests share a server. */
	private void measure(Contender contender, List<Scenario> scenarios) throws IOException {
		List<Scenario> left = new ArrayList<>(scenarios);
		while (!left.isEmpty()) {
			Scenario first = left.get(0);
			try (OverloadServer server = new OverloadServer(contender, first.loops(), first.epoll())) {
				try (OpenLoop warmUp = new OpenLoop(server.port(), "/work/compute/0/0", true)) {
					warmUp.saturate(8 * first.loops(), WARM_UP_SECONDS);
				}
				while (!left.isEmpty() && left.get(0).loops() == first.loops()
						&& left.get(0).epoll() == first.epoll()) {
					measure(contender, left.remove(0), server);
				}
			}
		}
	}

	private void measure(Contender contender, Scenario scenario, OverloadServer server) throws IOException {
		if (!this.capacities.containsKey(scenario)) {
			// On kept connections, since with new ones a closed loop leaves the server
			// idle.
			try (OpenLoop callers = new OpenLoop(server.port(), scenario.path(2), true)) {
				// In the first second the handler is still being compiled.
				callers.saturate(8 * scenario.loops(), 1);
				this.capacities.put(scenario, callers.saturate(8 * scenario.loops(), 1));
			}
		}
		for (double load : scenario.equals(KEPT) ? List.of(CALM, 1.5, 3.0, 10.0) : List.of(CALM, 1.5, 3.0)) {
			offer(contender, scenario, server, load);
			server.describeLoop();
		}
	}

	/**
	 * Each load starts on an idle server. After 3 the load falls back without a pause.
	 */
	private void offer(Contender contender, Scenario scenario, OverloadServer server, double load) throws IOException {
		double capacity = this.capacities.get(scenario);
		int onsetSeconds = (load == CALM) ? 0 : ((load > 3 || scenario.micros() >= 10_000) ? 3 : 2);
		boolean fallsBack = load == 3 && (scenario.equals(KEPT) || contender == Contender.SHEDDING_ON);
		List<Call> onset;
		List<Call> steady;
		List<Call> afterwards = List.of();
		String path = scenario.path(onsetSeconds + SECONDS + (fallsBack ? 2 : 0));
		try (OpenLoop callers = new OpenLoop(server.port(), path, scenario.keepsConnections())) {
			onset = callers.offer(load * capacity, onsetSeconds);
			steady = callers.offer(load * capacity, SECONDS);
			if (fallsBack) {
				callers.offer(CALM * capacity, 1);
				afterwards = callers.offer(CALM * capacity, 1);
			}
		}
		this.results.add(OverloadResult.of(scenario, capacity, contender, load, false, onset, steady, SECONDS));
		if (fallsBack) {
			this.results.add(OverloadResult.of(scenario, capacity, contender, CALM, true, List.of(), afterwards, 1));
		}
	}

	record Scenario(String name, int loops, boolean epoll, String how, int micros, boolean keepsConnections) {

		/** The handler goes on working until the last caller has given up. */
		String path(int seconds) {
			long until = System.currentTimeMillis() + 1000L * (seconds + 1);
			return "/work/" + this.how + "/" + this.micros + "/" + until;
		}

	}

}
