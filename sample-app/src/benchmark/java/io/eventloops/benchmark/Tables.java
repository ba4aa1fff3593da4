package io.eventloops.benchmark;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Writes sections as Markdown. A cell is the median, the range over the rounds, and the
 * processor time.
 */
final class Tables {

	private Tables() {
	}

	static String of(List<Section> sections) {
		StringBuilder text = new StringBuilder();
		for (Section section : sections) {
			text.append("| ")
				.append(section.name())
				.append(" | lead | ")
				.append(String.join(" | ", section.contenders()));
			text.append(" |\n").append("|---".repeat(section.contenders().size() + 2)).append("|\n");
			for (Section.Row row : section.rows()) {
				OptionalDouble lead = section.lead(row);
				text.append("| ").append(row.name()).append(" | ");
				text.append(lead.isPresent() ? "**" + digits(lead.getAsDouble()) + "x**" : "");
				section.contenders().forEach((contender) -> text.append(" | ").append(cell(row, contender)));
				text.append(" |\n");
			}
			text.append('\n');
		}
		return text.toString();
	}

	private static String cell(Section.Row row, String contender) {
		if (!row.samples().containsKey(contender)) {
			return "";
		}
		double median = row.quantile(contender, Sample::value, 0.5);
		double cpu = row.quantile(contender, Sample::cpu, 0.5);
		int step = row.unit().equals("ns") ? (int) Math.max(0, Math.min(3, Math.floor(Math.log10(median) / 3))) : 0;
		double scale = Math.pow(1000, step);
		String unit = row.unit().equals("ns") ? List.of("ns", "µs", "ms", "s").get(step) : row.unit();
		return digits(median / scale) + " " + unit + " (" + digits(row.quantile(contender, Sample::value, 0) / scale)
				+ "–" + digits(row.quantile(contender, Sample::value, 1) / scale) + ")"
				+ (Double.isNaN(cpu) ? "" : ", CPU " + digits(cpu / scale));
	}

	static String digits(double value) {
		return (Math.abs(value) < 0.005) ? "0"
				: BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
	}

}
