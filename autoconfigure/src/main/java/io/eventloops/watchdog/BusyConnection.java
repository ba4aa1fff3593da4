package io.eventloops.watchdog;

import java.net.SocketAddress;

import org.jspecify.annotations.Nullable;

/**
 * One of the connections that keep a loop busiest.
 *
 * @param local its local address
 * @param remote its peer's address; {@code null} for a listening socket
 * @param eventsPerSecond how often the loop handled it
 * @param utilization the estimated share of the time that this took, from 0 to 1
 */
public record BusyConnection(@Nullable SocketAddress local, @Nullable SocketAddress remote, double eventsPerSecond,
		double utilization) {
}
