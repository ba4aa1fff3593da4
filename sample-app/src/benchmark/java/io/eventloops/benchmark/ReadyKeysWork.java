package io.eventloops.benchmark;

import java.util.ArrayList;
import java.util.List;

import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs {@link ReadyKeysBenchmark} in our three modes and in Netty's two.
 */
enum ReadyKeysWork {

	CALLBACK(Peer.EVENTLOOPS, ""), INSTRUMENTED(Peer.EVENTLOOPS, "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED"),
	PLAIN(Peer.EVENTLOOPS, "-Deventloops.selector.disable-optimization=true"), NIO(Peer.NIO, ""),
	NIO_UNOPTIMIZED(Peer.NIO, "-Dio.netty.noKeySetOptimization=true");

	private final Peer peer;

	private final String flag;

	ReadyKeysWork(Peer peer, String flag) {
		this.peer = peer;
		this.flag = flag;
	}

	List<Sample> run() throws RunnerException {
		List<String> flags = new ArrayList<>(Jvm.FLAGS);
		if (!this.flag.isEmpty()) {
			flags.add(this.flag);
		}
		List<Sample> samples = new ArrayList<>();
		for (RunResult result : new Runner(new OptionsBuilder().include(ReadyKeysBenchmark.class.getName())
			.param("peer", this.peer.name())
			.jvmArgs(flags.toArray(String[]::new))
			.forks(1)
			.warmupIterations(1)
			.warmupTime(TimeValue.milliseconds(1500))
			.measurementIterations(1)
			.measurementTime(TimeValue.milliseconds(500))
			.addProfiler(GCProfiler.class)
			.shouldFailOnError(true)
			.verbosity(VerboseMode.SILENT)
			.build()).run()) {
			String ready = " per ready key, " + result.getParams().getParam("keys") + " ready";
			samples.add(new Sample("Time" + ready, "ns", result.getPrimaryResult().getScore(), Double.NaN));
			samples.add(new Sample("Garbage" + ready, "B",
					result.getSecondaryResults().get("gc.alloc.rate.norm").getScore(), Double.NaN));
		}
		return samples;
	}

}
