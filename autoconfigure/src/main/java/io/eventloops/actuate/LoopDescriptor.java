package io.eventloops.actuate;

import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopSnapshot;
import io.eventloops.loop.SelectorStatus;
import io.eventloops.watchdog.BusyConnection;
import io.eventloops.watchdog.Stall;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

/**
 * One loop in the endpoint's answer: a {@link LoopSnapshot}, flat and in milliseconds.
 *
 * @param name the name of the loop and its thread
 * @param state what it is doing
 * @param failure the error that killed it, if one did
 * @param selector its selector; {@code null} on a native transport
 * @param channels the channels registered with it
 * @param selects the times it looked at its sockets
 * @param readyKeys the events it handed to channels
 * @param wakeups the times another thread woke it
 * @param pendingTasks the tasks waiting now
 * @param peakPendingTasks the most that ever waited
 * @param completedTasks the tasks run
 * @param rejectedTasks the tasks refused at the maximum
 * @param overLimitTasks the tasks let in although the maximum was reached
 * @param waits the times a producer waited for room
 * @param waitedMillis the time producers have waited
 * @param busyMillis the time spent on tasks and channels
 * @param utilization the busy share of about the last second
 * @param lagMillis how long a task has to wait
 * @param stalls the stalls so far
 * @param stall the stall that it is in now
 * @param busiestConnections up to three connections, the busiest first
 * @param shedding whether it refuses requests now, and how many it has refused
 */
public record LoopDescriptor(String name, String state, @Nullable String failure, @Nullable Selector selector,
		int channels, long selects, long readyKeys, long wakeups, int pendingTasks, long peakPendingTasks,
		long completedTasks, long rejectedTasks, long overLimitTasks, long waits, double waitedMillis,
		double busyMillis, double utilization, double lagMillis, long stalls, @Nullable StallDescriptor stall,
		List<Connection> busiestConnections, LoopSnapshot.Shedding shedding) {

	static LoopDescriptor of(LoopMonitor monitor, Watchdog watchdog) {
		LoopSnapshot loop = monitor.snapshot();
		Stall stall = watchdog.currentStall(monitor);
		SelectorStatus selector = loop.selector();
		LoopSnapshot.Io io = loop.io();
		LoopSnapshot.Tasks tasks = loop.tasks();
		LoopSnapshot.Load load = loop.load();
		return new LoopDescriptor(loop.name(), loop.state().toString(), loop.failure(),
				(selector != null) ? Selector.of(selector) : null, loop.channels(), io.selects(), io.readyKeys(),
				io.wakeups(), tasks.pending(), tasks.peak(), tasks.completed(), tasks.rejected(), tasks.overLimit(),
				tasks.waits(), millis(tasks.waited()), millis(load.busy()), rounded(load.utilization()),
				millis(load.lag()), load.stalls(), (stall != null) ? StallDescriptor.of(stall) : null,
				watchdog.busiestConnections(monitor).stream().map(Connection::of).toList(), loop.shedding());
	}

	static double millis(Duration time) {
		return Math.rint((double) time.toNanos() / 1000) / 1000;
	}

	private static double rounded(double value) {
		return Math.rint(value * 1000) / 1000;
	}

	/**
	 * One of a loop's busiest connections.
	 *
	 * @param local its local address
	 * @param remote its peer's address; {@code null} for a listening socket
	 * @param eventsPerSecond how often the loop handled it
	 * @param utilization the estimated share of the time that this took
	 */
	public record Connection(@Nullable String local, @Nullable String remote, double eventsPerSecond,
			double utilization) {

		static Connection of(BusyConnection connection) {
			return new Connection(text(connection.local()), text(connection.remote()),
					rounded(connection.eventsPerSecond()), rounded(connection.utilization()));
		}

		/** An IP address is written without the host name and slash before it. */
		private static @Nullable String text(@Nullable SocketAddress address) {
			return (address != null) ? address.toString().replaceFirst("^[^/]*/(?=.*:\\d+$)", "") : null;
		}

	}

	/**
	 * What a loop's selector really got.
	 *
	 * @param optimized whether ready keys are collected in an array
	 * @param instrumented whether that array is inside the JDK's selector
	 * @param mode {@code instrumented}, {@code callback} or {@code plain}
	 * @param reason why it is this mode
	 * @param rebuilds how often the selector has been replaced
	 */
	public record Selector(boolean optimized, boolean instrumented, String mode, String reason, long rebuilds) {

		static Selector of(SelectorStatus status) {
			return new Selector(status.optimized(), status.instrumented(),
					status.mode().name().toLowerCase(Locale.ROOT), status.reason(), status.rebuilds());
		}

	}

}
