package io.eventloops.benchmark;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What finding holds costs, and how right it is. A difference of one percent is less than
 * that between two JVMs, so in each round one {@link HoldsApplication} measures both
 * contenders, taking turns.
 */
final class HoldsWork {

	static final String ON = "eventloops";

	static final String OFF = "holds-off";

	static final List<String> CONTENDERS = List.of(ON, OFF);

	private final Map<String, List<Sample>> unclaimed = new HashMap<>();

	List<Sample> measure(String contender) throws IOException, InterruptedException {
		if (!this.unclaimed.containsKey(contender)) {
			Process process = Jvm.start(HoldsApplication.class,
					(entry) -> !entry.matches(".*(io_uring|r2dbc|grpc|redis).*"), List.of());
			this.unclaimed.putAll(
					process.inputReader()
						.lines()
						.filter(Sample::isSample)
						.map(Sample::parse)
						.collect(
								Collectors
									.groupingBy((sample) -> sample.row().split(":", 2)[0],
											Collectors
												.mapping(
														(sample) -> new Sample(sample.row().split(":", 2)[1],
																sample.unit(), sample.value(), sample.cpu()),
														Collectors.toList()))));
			if (process.waitFor() != 0) {
				throw new IllegalStateException("The application that holds its loops failed");
			}
		}
		return this.unclaimed.remove(contender);
	}

	/** Hands a sample from the application to {@link #measure}. */
	static void report(String contender, String row, String unit, double value) {
		Sample.report(contender + ":" + row, unit, value);
	}

}
