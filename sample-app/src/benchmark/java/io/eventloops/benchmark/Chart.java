package io.eventloops.benchmark;

import java.util.List;
import java.util.Locale;

/**
 * Draws each row's lead over the best rival as a bar on a logarithmic scale.
 */
final class Chart {

	private static final int PARITY_X = 580;

	private static final int PIXELS_PER_DOUBLING = 48;

	private static final int LINE = 17;

	private Chart() {
	}

	static String of(List<Lead> leads) {
		StringBuilder bars = new StringBuilder();
		int y = 3 * LINE;
		for (Lead lead : leads) {
			bars.append(bar(lead.row(), lead.overBest(), y));
			y += LINE;
		}
		return """
				<svg xmlns="http://www.w3.org/2000/svg" width="920" height="%d" font-family="sans-serif" font-size="12">
				<rect width="100%%" height="100%%" fill="white"/>
				<text x="8" y="20" font-size="14" font-weight="bold">Lead over the best rival, tuned or not, on Java %d (log scale, cut at 1/8 and 32; grey is a tie)</text>
				%s<line x1="%d" x2="%4$d" y1="34" y2="%1$d" stroke="#444"/>
				</svg>
				"""
			.formatted(y, Runtime.version().feature(), bars, PARITY_X);
	}

	private static String bar(String name, Lead.Ratio ratio, int y) {
		double lead = ratio.value();
		double length = Math.max(-3, Math.min(5, Math.log(lead) / Math.log(2))) * PIXELS_PER_DOUBLING;
		String color = ratio.tie() ? "#999" : ((lead > 1) ? "#2a7ab0" : "#d0662c");
		return String.format(Locale.ROOT, """
				<text x="8" y="%d">%s</text><rect x="%.1f" y="%d" width="%.1f" height="12" fill="%s"/>\
				<text x="%.1f" y="%1$d">%sx</text>
				""", y, name, PARITY_X + Math.min(0, length), y - 10, Math.abs(length), color,
				PARITY_X + Math.max(0, length) + 5, Tables.digits(lead));
	}

}
