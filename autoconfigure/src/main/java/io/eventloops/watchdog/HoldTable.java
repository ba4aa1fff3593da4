package io.eventloops.watchdog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

import org.jspecify.annotations.Nullable;

/**
 * Held time by group, frame and route, in which old time fades.
 */
final class HoldTable {

	static final int CAPACITY = 128;

	static final int SHOWN = 32;

	/** How often {@link #fade()} is to be called. */
	static final long FADE_INTERVAL = TimeUnit.SECONDS.toNanos(30);

	private static final long FORGOTTEN_BELOW = TimeUnit.MICROSECONDS.toNanos(10);

	/** Fewer holds than this may be one event, such as the loading of a class. */
	private static final int REPEATED = 5;

	private final BoundedTable<Key, Row> table = new BoundedTable<>(CAPACITY, (row) -> row.time.nanos());

	private boolean changed;

	/**
	 * Adds time.
	 * @param nanos the time that the sample stands for
	 * @param withinWork the frame's time within the current task or event
	 * @param newWork whether the frame had no time in that task or event yet
	 */
	synchronized void add(WatchedGroup group, Culprit sample, long nanos, long withinWork, boolean newWork) {
		Key key = new Key(group, sample.frame(), sample.route());
		Row row = this.table.get(key);
		if (row == null) {
			row = new Row(group, sample);
			this.table.put(key, row);
		}
		row.time.add(sample, nanos);
		row.thisInterval += nanos;
		row.longest = Math.max(row.longest, withinWork);
		row.holds += newWork ? 1 : 0;
		row.lastSeenAt = System.currentTimeMillis();
		group.heldNanos.addAndGet(nanos);
		this.changed = true;
	}

	/** Whether time has been added since the last call. */
	synchronized boolean takeChanged() {
		boolean added = this.changed;
		this.changed = false;
		return added;
	}

	/** Halves the time from before the interval that has just ended. */
	synchronized void fade() {
		for (Row row : this.table.rows()) {
			row.time.subtract((row.time.nanos() - row.thisInterval) / 2);
			row.thisInterval = 0;
		}
		this.table.rows().removeIf((row) -> row.time.nanos() < FORGOTTEN_BELOW);
	}

	synchronized List<Hold> longestFirst() {
		return this.table.longestFirst().limit(SHOWN).map(Row::toHold).toList();
	}

	/** Logs the longest of the rows that repeat, unless that has been done. */
	void logNewTop(FindingsLog log) {
		topNotLogged().ifPresent((row) -> row.logged = log.topHold(row.group, row.toHold()));
	}

	private synchronized Optional<Row> topNotLogged() {
		return this.table.longestFirst()
			.filter((row) -> row.holds >= REPEATED)
			.findFirst()
			.filter((row) -> !row.logged);
	}

	private record Key(WatchedGroup group, String frame, @Nullable String route) {
	}

	private static final class Row {

		private final WatchedGroup group;

		private final CulpritTime time;

		private long thisInterval;

		private long longest;

		private long holds;

		private long lastSeenAt;

		private boolean logged;

		Row(WatchedGroup group, Culprit first) {
			this.group = group;
			this.time = new CulpritTime(first);
		}

		Hold toHold() {
			return new Hold(this.group.name, this.group.unmanaged, this.time.typical(),
					Duration.ofNanos(this.time.nanos()), Duration.ofNanos(this.longest),
					Instant.ofEpochMilli(this.lastSeenAt));
		}

	}

}
