package io.eventloops.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

import io.eventloops.benchmark.OverloadServer.Contender;
import io.eventloops.benchmark.OverloadWork.Scenario;

/**
 * Draws goodput and time-outs, for each scenario in which all contenders ran.
 */
final class OverloadChart {

	private static final List<Contender> CONTENDERS = List.of(Contender.values());

	private static final List<String> COLORS = List.of("#777", "#d0662c", "#9cc3de", "#2a7ab0");

	private static final int PANEL_WIDTH = 480;

	private static final int PANEL_HEIGHT = 190;

	private static final int BAR_WIDTH = 25;

	private static final int FULL_BAR = 110;

	private static final int LOAD_WIDTH = 114;

	private final StringBuilder shapes = new StringBuilder();

	private OverloadChart() {
	}

	static String of(List<OverloadResult> results) {
		OverloadChart chart = new OverloadChart();
		chart.legend();
		int top = 40;
		for (Scenario scenario : results.stream()
			.filter((result) -> result.contender() == Contender.STOCK)
			.map(OverloadResult::scenario)
			.distinct()
			.toList()) {
			List<OverloadResult> shown = results.stream()
				.filter((result) -> result.scenario().equals(scenario) && !result.afterOverload())
				.toList();
			chart.panel(10, top, scenario.name() + ": answered within 250 ms, % of capacity", shown,
					OverloadResult::goodput);
			chart.panel(10 + PANEL_WIDTH, top, scenario.name() + ": timed out, % of callers", shown,
					OverloadResult::timedOut);
			top += PANEL_HEIGHT;
		}
		return """
				<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>
				<rect width='100%%' height='100%%' fill='white'/>
				%s</svg>
				""".formatted(2 * PANEL_WIDTH, top, chart.shapes);
	}

	private void legend() {
		add("<text x='10' y='22' font-size='14' font-weight='bold'>Overload on Java %d</text>",
				Runtime.version().feature());
		for (Contender contender : CONTENDERS) {
			int x = 300 + 160 * CONTENDERS.indexOf(contender);
			add("<rect x='%d' y='11' width='12' height='12' fill='%s'/><text x='%d' y='22' font-size='13'>%s</text>", x,
					COLORS.get(CONTENDERS.indexOf(contender)), x + 18, Section.label(contender));
		}
	}

	private void panel(int left, int top, String title, List<OverloadResult> results,
			ToDoubleFunction<OverloadResult> share) {
		int baseline = top + FULL_BAR + 45;
		List<Double> loads = results.stream().map(OverloadResult::load).distinct().toList();
		add("<text x='%d' y='%d' font-size='12' font-weight='bold'>%s</text>", left, top + 14, title);
		for (double load : loads) {
			int x = left + loads.indexOf(load) * LOAD_WIDTH;
			add("<path d='M%d,%d h%d' stroke='#444'/><text x='%d' y='%d' text-anchor='middle'>%s × capacity</text>", x,
					baseline, 4 * BAR_WIDTH, x + 2 * BAR_WIDTH, baseline + 16, Tables.digits(load));
		}
		for (OverloadResult result : results) {
			int x = left + loads.indexOf(result.load()) * LOAD_WIDTH
					+ CONTENDERS.indexOf(result.contender()) * BAR_WIDTH;
			double height = FULL_BAR * share.applyAsDouble(result);
			add("<rect x='%d' y='%.1f' width='%d' height='%.1f' fill='%s'/>", x + 1, baseline - height, BAR_WIDTH - 2,
					height, COLORS.get(CONTENDERS.indexOf(result.contender())));
			add("<text x='%d' y='%.1f' text-anchor='middle'>%.0f</text>", x + BAR_WIDTH / 2, baseline - height - 4,
					100 * share.applyAsDouble(result));
		}
	}

	@SuppressWarnings("AnnotateFormatMethod")
	private void add(String template, Object... values) {
		this.shapes.append(String.format(Locale.ROOT, template, values)).append('\n');
	}

}
