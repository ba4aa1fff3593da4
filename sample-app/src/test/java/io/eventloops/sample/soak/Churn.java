package io.eventloops.sample.soak;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;

import io.eventloops.sample.testing.LineClient;

/**
 * Clients that come, read some of the busy topic, and leave in every way there is.
 */
final class Churn {

	private final LongAdder visits = new LongAdder();

	private final Faults faults;

	Churn(Faults faults) {
		this.faults = faults;
	}

	boolean run(int port, long seed, BooleanSupplier running) throws IOException, InterruptedException {
		Random random = new Random(seed);
		while (running.getAsBoolean()) {
			try (LineClient client = new LineClient(port)) {
				visit(client, random, seed + "-" + this.visits.sum());
			}
			this.visits.increment();
			Thread.sleep(20);
		}
		return true;
	}

	private void visit(LineClient client, Random random, String ownTopic) throws IOException {
		this.faults.expect("OK", client.ask("SUB " + ownTopic));
		this.faults.expect("OK", client.ask("SUB " + Publisher.BUSY_TOPIC));
		List<Sequence> sequences = Message.sequences(-1, this.faults);
		for (int left = random.nextInt(10); left > 0; left--) {
			Message.check(client.read(), Publisher.BUSY_TOPIC, sequences);
		}
		switch (random.nextInt(4)) {
			case 0 -> client.reset();
			// Leaves the server's decoder holding a buffer.
			case 1 -> client.write("PUB half a line");
			case 2 -> {
				client.endInput();
				readToTheEnd(client, sequences);
			}
			default -> {
				client.write("QUIT\n");
				readToTheEnd(client, sequences);
			}
		}
	}

	private void readToTheEnd(LineClient client, List<Sequence> sequences) throws IOException {
		for (String line = client.read(); !"BYE".equals(line); line = client.read()) {
			Message.check(line, Publisher.BUSY_TOPIC, sequences);
		}
		this.faults.expect("null", String.valueOf(client.read()));
	}

	long visits() {
		return this.visits.sum();
	}

}
