package io.eventloops.sample.pubsub;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Who is subscribed to what. Shared by all loops; a topic exists while it has a
 * subscriber.
 */
final class Topics {

	private final Map<String, Set<Outbox>> subscribers = new ConcurrentHashMap<>();

	private volatile boolean closed;

	void subscribe(String topic, Outbox subscriber) {
		this.subscribers.compute(topic, (name, present) -> {
			Set<Outbox> all = (present != null) ? present : ConcurrentHashMap.newKeySet(1);
			all.add(subscriber);
			return all;
		});
	}

	void unsubscribe(String topic, Outbox subscriber) {
		this.subscribers.computeIfPresent(topic, (name, all) -> {
			all.remove(subscriber);
			return all.isEmpty() ? null : all;
		});
	}

	Set<Outbox> subscribersOf(String topic) {
		return this.subscribers.getOrDefault(topic, Set.of());
	}

	/** From now on commands are neither carried out nor acknowledged. */
	void close() {
		this.closed = true;
	}

	boolean isClosed() {
		return this.closed;
	}

}
