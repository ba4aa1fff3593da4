package io.eventloops.watchdog;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * A map of limited size in which the row with the least time makes room, so that no
 * number of small rows pushes out a large one.
 *
 * @param <K> the type of a key
 * @param <V> the type of a row
 */
final class BoundedTable<K, V> {

	private final Map<K, V> rows = new HashMap<>();

	private final int capacity;

	private final Comparator<V> byTime;

	BoundedTable(int capacity, ToLongFunction<V> time) {
		this.capacity = capacity;
		this.byTime = Comparator.comparingLong(time);
	}

	@Nullable V get(K key) {
		return this.rows.get(key);
	}

	void put(K key, V row) {
		if (this.rows.size() >= this.capacity && !this.rows.containsKey(key)) {
			this.rows.entrySet().remove(Collections.min(this.rows.entrySet(), Map.Entry.comparingByValue(this.byTime)));
		}
		this.rows.put(key, row);
	}

	/** A live view, in no order. */
	Collection<V> rows() {
		return this.rows.values();
	}

	Stream<V> longestFirst() {
		return this.rows.values().stream().sorted(this.byTime.reversed());
	}

}
