package io.eventloops.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The samples of some rows. The first contender is ours.
 */
final class Section {

	private final String name;

	private final List<String> contenders;

	private final Map<String, Row> rows = new LinkedHashMap<>();

	Section(String name, List<String> contenders) {
		this.name = name;
		this.contenders = contenders;
	}

	static String label(Object constant) {
		return constant.toString().toLowerCase(Locale.ROOT).replace('_', '-');
	}

	String name() {
		return this.name;
	}

	List<String> contenders() {
		return this.contenders;
	}

	List<Row> rows() {
		return List.copyOf(this.rows.values());
	}

	void add(String contender, List<Sample> samples) {
		for (Sample sample : samples) {
			this.rows.computeIfAbsent(sample.row(), (row) -> new Row(row, sample.unit(), new LinkedHashMap<>()))
				.samples()
				.computeIfAbsent(contender, (unused) -> new ArrayList<>())
				.add(sample);
		}
	}

	record Row(String name, String unit, Map<String, List<Sample>> samples) {

		double quantile(String contender, ToDoubleFunction<Sample> part, double quantile) {
			return Sample.quantile(this.samples.get(contender).stream().mapToDouble(part).toArray(), quantile);
		}

	}

}
