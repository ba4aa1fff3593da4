package io.eventloops.benchmark;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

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
			text.append("| ").append(section.name()).append(" | ").append(String.join(" | ", section.contenders()));
			text.append(" |\n").append("|---".repeat(section.contenders().size() + 1)).append("|\n");
			for (Section.Row row : section.rows()) {
				text.append("| ").append(row.name());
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
