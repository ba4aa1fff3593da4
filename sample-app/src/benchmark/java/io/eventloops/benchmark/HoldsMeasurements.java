package io.eventloops.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.watchdog.Culprit.Kind;
import io.eventloops.watchdog.Hold;
import io.eventloops.watchdog.HoldSettings;
import io.eventloops.watchdog.RouteFinder;
import io.eventloops.watchdog.Watchdog;

import org.springframework.context.ApplicationContext;

/**
 * Drives a {@link HoldsApplication} with {@code wrk}, from inside its JVM.
 */
final class HoldsMeasurements {

	private static final int WARM_UP_SECONDS = 14;

	private static final int SECONDS_TO_FIND = 10;

	private final ApplicationContext context;

	private final GroupRegistry groups;

	private final String server;

	HoldsMeasurements(ApplicationContext context) {
		this.context = context;
		this.groups = context.getBean(GroupRegistry.class);
		this.server = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
	}

	void run() throws Exception {
		Path script = Files.createTempFile("routes", ".lua");
		Files.writeString(script, """
				local turn = 0
				request = function()
				  turn = turn + 1
				  return wrk.format("GET", "/hello/" .. turn %% %d)
				end
				""".formatted(HoldsApplication.QUICK_ROUTES));
		Wrk.run(this.server, WARM_UP_SECONDS, "-c64", "-s" + script);
		findTheSleep(script);
		Files.delete(script);
		this.groups.watchdog().close();
		cost("WebFlux hello", "/hello/0", "-c64", 8);
		cost("Every request holds", "/compute", "-c4", 4);
	}

	/** The sleeping route is called so often that it takes 5% of one loop's time. */
	private void findTheSleep(Path script) throws Exception {
		FutureTask<?> load = new FutureTask<>(() -> Wrk.run(this.server, SECONDS_TO_FIND, "-c64", "-s" + script));
		new Thread(load).start();
		long start = System.nanoTime();
		long firstSince = start;
		boolean first = false;
		for (int calls = 1; !load.isDone(); calls++) {
			try (InputStream answer = URI.create(this.server + "/sleep").toURL().openStream()) {
				answer.readAllBytes();
			}
			firstSince = first ? firstSince : System.nanoTime();
			first = this.groups.watchdog().holds().stream().limit(1).anyMatch(HoldsMeasurements::isTheSleep);
			Stopwatch.pause(20L * HoldsApplication.SLEEP_MILLIS * calls - (System.nanoTime() - start) / 1_000_000);
		}
		load.get();
		long found = this.groups.watchdog()
			.holds()
			.stream()
			.filter(HoldsMeasurements::isTheSleep)
			.mapToLong((hold) -> hold.total().toNanos())
			.sum();
		String row = "An 8 ms sleep among 20 routes: ";
		HoldsWork.report(HoldsWork.ON, row + "first in the list after (10 s is never)", "ns",
				(double) (firstSince - start));
		HoldsWork.report(HoldsWork.ON, row + "its total after 10 s", "% of the real time",
				100.0 * (double) found / (double) HoldsApplication.sleptNanos.get());
	}

	private static boolean isTheSleep(Hold hold) {
		return "GET /sleep".equals(hold.culprit().route()) && hold.culprit().kind() == Kind.SLEEPING;
	}

	private void cost(String row, String path, String connections, int turns) throws IOException {
		for (int turn = 0; turn < turns; turn++) {
			// On, off, off, on: a drift in the machine's speed favours neither.
			boolean on = (turn + 1) % 4 < 2;
			try (Watchdog watchdog = Watchdog.start(this.groups.all(),
					new HoldSettings(on, HoldSettings.DEFAULTS.threshold(), List.of(getClass().getPackageName())))) {
				this.context.getBeanProvider(RouteFinder.class).forEach(watchdog::addRouteFinder);
				// A new watchdog begins with a burst of stacks, and with closer looks.
				Wrk.run(this.server + path, 1, connections);
				long start = System.nanoTime();
				long cpu = MonitoringWork.watchdogCpuNanos();
				Wrk.Result result = Wrk.run(this.server + path, 2, connections);
				String contender = on ? HoldsWork.ON : HoldsWork.OFF;
				HoldsWork.report(contender, row + ", per request", "ns", result.nanosPerRequest());
				HoldsWork.report(contender, row + ", p99", "ns", result.p99Nanos());
				HoldsWork.report(contender, row + ", watchdog's CPU", "% of a core",
						(double) (MonitoringWork.watchdogCpuNanos() - cpu) / (double) (System.nanoTime() - start)
								* 100);
			}
		}
	}

}
