package io.eventloops.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Runs the benchmarks one at a time, the contenders taking turns in an order that changes
 * each round, and writes the table and the chart. Arguments: the output directory, the
 * number of rounds, and a pattern for the names of the sections to run.
 */
public final class Suite {

	private final List<Section> sections = new ArrayList<>();

	private final Path directory;

	private final int rounds;

	private final Pattern only;

	private Suite(Path directory, int rounds, String only) {
		this.directory = directory;
		this.rounds = rounds;
		this.only = Pattern.compile(only, Pattern.CASE_INSENSITIVE);
	}

	public static void main(String[] args) throws Exception {
		Suite suite = new Suite(Files.createDirectories(Path.of(args[0])), Integer.parseInt(args[1]), args[2]);
		suite.compare("ready-keys", List.of(ReadyKeysWork.values()), ReadyKeysWork::run);
		for (LoopWork work : LoopWork.values()) {
			suite.compare(Section.label(work), work.peers(), (peer) -> fork(work, peer));
		}
		suite.compareWeb();
		suite.compare("holds", HoldsWork.CONTENDERS, new HoldsWork()::measure);
		OverloadWork.run(suite.only, suite.directory);
		System.out.println("Written to " + suite.directory);
	}

	/** After each section, so that one that fails costs none of those before it. */
	private void write() throws IOException {
		String name = "performance-java" + Runtime.version().feature();
		List<Lead> leads = this.sections.stream().flatMap(Lead::allOf).toList();
		Files.writeString(this.directory.resolve(name + ".md"), Lead.table(leads) + "\n" + Tables.of(this.sections));
		Files.writeString(this.directory.resolve(name + ".svg"), Chart.of(leads));
	}

	private <C> void compare(String name, Collection<C> contenders, Measurement<C> measurement) throws Exception {
		if (!this.only.matcher(name).matches()) {
			return;
		}
		Section section = new Section(name, contenders.stream().map(Section::label).toList());
		List<C> order = new ArrayList<>(contenders);
		for (int round = 0; round < this.rounds; round++) {
			for (C contender : order) {
				section.add(Section.label(contender), measurement.run(contender));
			}
			Collections.rotate(order, 1);
		}
		this.sections.add(section);
		write();
		System.out.println(Tables.of(List.of(section)) + Lead.table(Lead.allOf(section).toList()));
	}

	private void compareWeb() throws Exception {
		try (WebWork web = new WebWork()) {
			compare("start-up", WebWork.CONTENDERS, web::startUps);
			compare("web", WebWork.CONTENDERS, web::web);
			compare("redis", WebWork.REDIS_CONTENDERS, web::redis);
		}
	}

	private static List<Sample> fork(LoopWork work, Peer peer) throws IOException, InterruptedException {
		Process process = Jvm.start(LoopWork.class, (entry) -> true, List.of(work.name(), peer.name()));
		List<Sample> samples = process.inputReader().lines().filter(Sample::isSample).map(Sample::parse).toList();
		if (process.waitFor() != 0) {
			throw new IllegalStateException(work + " failed for " + peer);
		}
		return samples;
	}

	private interface Measurement<C> {

		List<Sample> run(C contender) throws Exception;

	}

}
