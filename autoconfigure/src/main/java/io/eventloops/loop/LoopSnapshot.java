package io.eventloops.loop;

import java.time.Duration;

import org.jspecify.annotations.Nullable;

/**
 * One loop at one moment. The values are read one after another while the loop runs on.
 *
 * @param name the name of the loop and its thread
 * @param state what it is doing
 * @param failure the error that killed it, if one did
 * @param selector its selector; {@code null} on a native transport
 * @param channels the channels registered with it
 * @param io the totals of its I/O
 * @param tasks the figures of its task queue
 * @param load how hard it works
 * @param shedding the requests that it refuses
 */
public record LoopSnapshot(String name, LoopState state, @Nullable String failure, @Nullable SelectorStatus selector,
		int channels, Io io, Tasks tasks, Load load, Shedding shedding) {

	/**
	 * Totals of a loop's I/O.
	 *
	 * @param selects the times it looked at its sockets
	 * @param readyKeys the events it handed to channels
	 * @param wakeups the times another thread woke it
	 */
	public record Io(long selects, long readyKeys, long wakeups) {
	}

	/**
	 * Figures of a loop's task queue.
	 *
	 * @param pending the tasks waiting now
	 * @param peak the most that ever waited
	 * @param completed the tasks run
	 * @param rejected the tasks refused at the maximum
	 * @param overLimit the tasks let in although the maximum was reached
	 * @param waits the times a producer waited for room
	 * @param waited the time producers have waited
	 */
	public record Tasks(int pending, long peak, long completed, long rejected, long overLimit, long waits,
			Duration waited) {
	}

	/**
	 * How hard a loop works. All but the busy time need a watchdog.
	 *
	 * @param busy the time spent on tasks and channels
	 * @param utilization the busy share of about the last second, from 0 to 1
	 * @param lag how long a task has to wait
	 * @param stalls the stalls so far
	 */
	public record Load(Duration busy, double utilization, Duration lag, long stalls) {
	}

	/**
	 * A loop's {@linkplain LoadShedding load shedding}.
	 *
	 * @param active whether it is overloaded now, and refuses requests that have waited
	 * @param refused the requests refused so far
	 */
	public record Shedding(boolean active, long refused) {
	}

}
