package io.eventloops.sample.soak;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BooleanSupplier;

import io.eventloops.sample.testing.LineClient;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Publishes numbered messages in bursts. Half go to one topic, so that many are in flight
 * to the same subscribers at once and a change of order has a chance to show.
 */
final class Publisher {

	static final int BUSY_TOPIC = 0;

	private static final int BURST = 10;

	private static final int PAUSE_MILLIS = 100;

	private final int id;

	private final AtomicLongArray sent;

	Publisher(int id, int topics) {
		this.id = id;
		this.sent = new AtomicLongArray(topics);
	}

	boolean publish(int port, BooleanSupplier running) throws IOException, InterruptedException {
		Random random = new Random(this.id);
		try (LineClient client = new LineClient(port)) {
			while (running.getAsBoolean()) {
				StringBuilder burst = new StringBuilder();
				for (int i = 0; i < BURST; i++) {
					int topic = random.nextBoolean() ? BUSY_TOPIC : random.nextInt(this.sent.length());
					burst.append("PUB ")
						.append(Message.of(topic, this.id, this.sent.getAndIncrement(topic)))
						.append('\n');
				}
				client.write(burst.toString());
				for (int i = 0; i < BURST; i++) {
					assertThat(client.read()).startsWith("OK ");
				}
				Thread.sleep(PAUSE_MILLIS);
			}
		}
		return true;
	}

	long sent(int topic) {
		return this.sent.get(topic);
	}

}
