package io.eventloops.benchmark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far one of our contenders is ahead in one row.
 *
 * @param row the row's name
 * @param overDefaults against the best of Netty or Boot on their defaults
 * @param overTuned against the best that a user gets with a setting, if one is in the run
 */
record Lead(String row, Ratio overDefaults, Optional<Ratio> overTuned) {

	private static final List<String> DEFAULTS = List.of("nio", "epoll", "io-uring", "stock");

	private static final List<String> TUNED = List.of("nio-ratio-50", "nio-unoptimized", "stock-tuned");

	/**
	 * Where our loops run on each transport, each is also compared with Netty's on it.
	 */
	static Stream<Lead> allOf(Section section) {
		String ours = section.contenders().get(0);
		// Garbage has no ratio: both sides can be next to nothing.
		return section.rows().stream().filter((row) -> !row.name().startsWith("Garbage")).flatMap((row) -> {
			List<Lead> leads = new ArrayList<>();
			Ratio.of(row, ours, DEFAULTS)
				.ifPresent((ratio) -> leads.add(new Lead(row.name(), ratio, Ratio.of(row, ours, TUNED))));
			if (row.samples().containsKey("on-epoll")) {
				for (String transport : List.of("nio", "epoll", "io-uring")) {
					Ratio.of(row, transport.equals("nio") ? ours : "on-" + transport, List.of(transport))
						.ifPresent((ratio) -> leads
							.add(new Lead(row.name() + ", both on " + transport, ratio, Optional.empty())));
				}
			}
			return leads.stream();
		});
	}

	static String table(List<Lead> leads) {
		return leads.stream()
			.map((lead) -> "| " + lead.row + " | " + lead.overDefaults + " | "
					+ lead.overTuned.map(Ratio::toString).orElse("") + " |\n")
			.collect(Collectors.joining("", "| Lead | over defaults | over tuned |\n|---|---|---|\n", ""));
	}

	Ratio overBest() {
		return this.overTuned.filter((tuned) -> tuned.value < this.overDefaults.value).orElse(this.overDefaults);
	}

	/**
	 * The best rival's median over ours: above 1, we are ahead.
	 *
	 * @param value the ratio
	 * @param tie whether the two ranges overlap
	 */
	record Ratio(double value, boolean tie) {

		static Optional<Ratio> of(Section.Row row, String ours, List<String> rivals) {
			return rivals.stream()
				.filter((rival) -> row.samples().containsKey(rival) && row.samples().containsKey(ours))
				.min(Comparator.comparingDouble((rival) -> at(row, rival, 0.5)))
				.map((rival) -> new Ratio(at(row, rival, 0.5) / at(row, ours, 0.5),
						at(row, rival, 0) <= at(row, ours, 1) && at(row, ours, 0) <= at(row, rival, 1)));
		}

		private static double at(Section.Row row, String contender, double quantile) {
			return row.quantile(contender, Sample::value, quantile);
		}

		@Override
		public String toString() {
			return this.tie ? "tie (" + Tables.digits(this.value) + "x)" : Tables.digits(this.value) + "x";
		}

	}

}
