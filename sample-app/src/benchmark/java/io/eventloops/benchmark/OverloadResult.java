package io.eventloops.benchmark;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

import io.eventloops.benchmark.OpenLoop.Call;
import io.eventloops.benchmark.OverloadServer.Contender;
import io.eventloops.benchmark.OverloadWork.Scenario;

/**
 * How one contender's callers fared at one load.
 *
 * @param scenario the server and its requests
 * @param capacity the requests a second that the scenario allows
 * @param contender who served them
 * @param load what was offered, as a share of capacity
 * @param afterOverload whether this is the second second after an overload
 * @param goodput the calls answered within 250 ms, as a share of capacity
 * @param timedOut the share of the calls that got no answer
 * @param cells the rest of the table's row
 */
record OverloadResult(Scenario scenario, double capacity, Contender contender, double load, boolean afterOverload,
		double goodput, double timedOut, String cells) {

	private static final long IN_TIME = OpenLoop.SECOND / 4;

	static OverloadResult of(Scenario scenario, double capacity, Contender contender, double load,
			boolean afterOverload, List<Call> onset, List<Call> calls, int seconds) {
		double[] answered = calls.stream().filter((call) -> call.status() == 200).mapToDouble(Call::latency).toArray();
		long inTime = calls.stream().filter((call) -> call.status() == 200 && call.latency() <= IN_TIME).count();
		String p99 = (answered.length == 0) ? "" : Tables.digits(Sample.quantile(answered, 0.99) / 1e6) + " ms";
		return new OverloadResult(scenario, capacity, contender, load, afterOverload, inTime / (capacity * seconds),
				calls.stream().filter((call) -> call.status() == OpenLoop.UNANSWERED).count() / (double) calls.size(),
				String.join(" | ", share(calls, 503), share(calls, OpenLoop.UNANSWERED), p99,
						share(onset, OpenLoop.UNANSWERED)));
	}

	private static String share(List<Call> calls, int status) {
		long count = calls.stream().filter((call) -> call.status() == status).count();
		return calls.isEmpty() ? "" : Tables.digits(100.0 * count / calls.size()) + "%";
	}

	static String table(List<OverloadResult> results) {
		List<Scenario> scenarios = results.stream().map(OverloadResult::scenario).distinct().toList();
		return results.stream()
			.sorted(Comparator.comparingInt((OverloadResult result) -> scenarios.indexOf(result.scenario()))
				.thenComparing(OverloadResult::afterOverload)
				.thenComparingDouble(OverloadResult::load))
			.map(OverloadResult::row)
			.collect(Collectors.joining("", """
					| overload | offered | contender | in time | refused | timed out | p99 | timed out at the onset |
					|---|---|---|---|---|---|---|---|
					""", ""));
	}

	private String row() {
		return String.format(Locale.ROOT, "| %s, %.0f/s | %s%s | %s | %.0f%% | %s |\n", this.scenario.name(),
				this.capacity, this.afterOverload ? "back to " : "", Tables.digits(this.load),
				Section.label(this.contender), 100 * this.goodput, this.cells);
	}

}
