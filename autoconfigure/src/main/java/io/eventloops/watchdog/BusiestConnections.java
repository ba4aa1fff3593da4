package io.eventloops.watchdog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import io.eventloops.loop.internal.WatchedLoop;
import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/**
 * The connections that keep one loop busiest. Their events are counted by the loop, and
 * their time is estimated from which one the loop is handling at each look.
 */
final class BusiestConnections {

	private static final int SHOWN = 3;

	/**
	 * The least that an event is taken to cost, so that a busy connection that no look
	 * happened to see has a rank.
	 */
	private static final long EVENT_NANOS = 5_000;

	private final WatchedLoop loop;

	/** Of one period only, so it has at most one entry for each look in that. */
	private @Nullable Map<Channel, Long> sampledNanos;

	private long busyNanos;

	private volatile List<BusyConnection> published = List.of();

	BusiestConnections(WatchedLoop loop) {
		this.loop = loop;
	}

	void sample(long elapsed) {
		Channel channel = this.loop.currentChannel();
		if (channel != null) {
			if (this.sampledNanos == null) {
				this.sampledNanos = new HashMap<>();
			}
			this.sampledNanos.merge(channel, elapsed, Long::sum);
		}
	}

	/** Ends a period of so many nanoseconds. */
	void publish(long period) {
		Map<Channel, Long> sampled = (this.sampledNanos != null) ? this.sampledNanos : Map.of();
		this.sampledNanos = null;
		long busyBefore = this.busyNanos;
		this.busyNanos = this.loop.busyNanos();
		this.published = (this.busyNanos > busyBefore) ? busiest(sampled, period) : List.of();
	}

	private List<BusyConnection> busiest(Map<Channel, Long> sampled, long period) {
		List<Usage> top = new ArrayList<>();
		this.loop.forEachChannel((channel, events) -> {
			long nanos = Math.max(sampled.getOrDefault(channel, 0L), events * EVENT_NANOS);
			if (nanos > ((top.size() < SHOWN) ? 0 : top.get(SHOWN - 1).nanos())) {
				top.add(new Usage(channel, events, nanos));
				top.sort(Comparator.comparingLong(Usage::nanos).reversed());
				top.subList(Math.min(SHOWN, top.size()), top.size()).clear();
			}
		});
		return top.stream()
			.map((usage) -> new BusyConnection(usage.channel().localAddress(), usage.channel().remoteAddress(),
					(double) usage.events() * 1e9 / (double) period,
					Math.min(1, (double) usage.nanos() / (double) period)))
			.toList();
	}

	List<BusyConnection> published() {
		return this.published;
	}

	private record Usage(Channel channel, long events, long nanos) {
	}

}
