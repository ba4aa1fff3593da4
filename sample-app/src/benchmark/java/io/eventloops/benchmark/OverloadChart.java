package io.eventloops.benchmark;

import java.util.List;
import java.util.Locale;

import io.eventloops.benchmark.OverloadServer.Contender;

/**
 * Draws the first scenario's goodput: at each load, a bar for each contender.
 */
final class OverloadChart {

	private static final List<String> COLORS = List.of("#777", "#d0662c", "#9cc3de", "#2a7ab0");

	private static final int BASELINE = 290;

	private static final int FULL_HEIGHT = 200;

	private static final int BAR_WIDTH = 40;

	private static final int LOAD_WIDTH = 200;

	private OverloadChart() {
	}

	static String of(List<OverloadResult> results) {
		OverloadResult first = results.get(0);
		List<OverloadResult> shown = results.stream()
			.filter((result) -> result.scenario().equals(first.scenario()) && !result.afterOverload())
			.toList();
		List<Double> loads = shown.stream().map(OverloadResult::load).distinct().toList();
		StringBuilder shapes = new StringBuilder();
		for (Contender contender : Contender.values()) {
			int x = 40 + contender.ordinal() * LOAD_WIDTH;
			shapes.append(format("<rect x='%d' y='36' width='12' height='12' fill='%s'/><text x='%d' y='46'>%s</text>",
					x, COLORS.get(contender.ordinal()), x + 18, Section.label(contender)));
		}
		for (double load : loads) {
			shapes.append(format("<text x='%d' y='%d' text-anchor='middle'>offered: %s × capacity</text>",
					40 + loads.indexOf(load) * LOAD_WIDTH + 2 * BAR_WIDTH, BASELINE + 20, Tables.digits(load)));
		}
		for (OverloadResult result : shown) {
			int x = 40 + loads.indexOf(result.load()) * LOAD_WIDTH + result.contender().ordinal() * BAR_WIDTH;
			double height = FULL_HEIGHT * result.goodput();
			shapes.append(format("<rect x='%d' y='%.1f' width='%d' height='%.1f' fill='%s'/>", x + 2, BASELINE - height,
					BAR_WIDTH - 4, height, COLORS.get(result.contender().ordinal())));
			shapes.append(format("<text x='%d' y='%.1f' text-anchor='middle'>%.0f%%</text>", x + BAR_WIDTH / 2,
					BASELINE - height - 5, 100 * result.goodput()));
		}
		return format(
				"""
						<svg xmlns='http://www.w3.org/2000/svg' width='840' height='325' font-family='sans-serif' font-size='12'>
						<rect width='840' height='325' fill='white'/>
						<text x='8' y='20' font-size='14' font-weight='bold'>Answered within 250 ms, as a share of capacity \
						(%.0f a second) on Java %d</text>
						%s<line x1='20' x2='820' y1='%d' y2='%4$d' stroke='#444'/>
						</svg>""",
				first.capacity(), Runtime.version().feature(), shapes, BASELINE);
	}

	private static String format(String template, Object... values) {
		return String.format(Locale.ROOT, template, values) + "\n";
	}

}
