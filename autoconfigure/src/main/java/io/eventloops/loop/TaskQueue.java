package io.eventloops.loop;

import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.Queue;

import org.jspecify.annotations.Nullable;

/**
 * An unbounded queue of tasks, for many producers and one consumer, with an exact count.
 * A producer first reserves a place, up to a bound of its choosing, and then publishes
 * its task.
 * <p>
 * The count is the difference of two totals on separate cache lines. Producers work with
 * a stale copy of the consumer's total, which can only overstate the depth, and fetch the
 * real one when that copy says that the bound or a new peak is reached.
 */
final class TaskQueue extends AbstractQueue<Runnable> {

	static final long NO_ROOM = 0;

	static final long UNBOUNDED = Long.MAX_VALUE;

	private static final int RESERVED = 0;

	private static final int TAKEN_SEEN = 1;

	private static final int PEAK = 2;

	private static final int TAKEN = 0;

	private static final int LAST_OWN = 1;

	private final Counters producers = new Counters(3);

	private final Counters consumer = new Counters(2);

	private final Queue<Runnable> queue;

	TaskQueue(Queue<Runnable> unboundedQueue) {
		this.queue = unboundedQueue;
	}

	/**
	 * Reserves a place if fewer than {@code bound} are taken up.
	 * @return a ticket, counting from 1, or {@link #NO_ROOM}
	 */
	long tryReserve(long bound) {
		while (true) {
			long reserved = this.producers.get(RESERVED);
			if (reserved - this.producers.own(TAKEN_SEEN) >= bound && reserved - refreshTaken() >= bound) {
				return NO_ROOM;
			}
			if (this.producers.compareAndSet(RESERVED, reserved, reserved + 1)) {
				return reserved + 1;
			}
		}
	}

	/** Gives back a place for which no task will come. */
	void release() {
		this.producers.add(RESERVED, -1);
	}

	void publish(Runnable task, long ticket) {
		try {
			this.queue.offer(task);
		}
		catch (OutOfMemoryError ex) {
			release();
			throw ex;
		}
		if (ticket - this.producers.own(TAKEN_SEEN) > this.producers.own(PEAK)) {
			raisePeak(Math.max(1, ticket - refreshTaken()));
		}
	}

	void publishProbe(LagProbe probe) {
		this.queue.offer(probe);
	}

	private long refreshTaken() {
		long taken = this.consumer.get(TAKEN);
		this.producers.put(TAKEN_SEEN, taken);
		return taken;
	}

	private void raisePeak(long depth) {
		long peak;
		do {
			peak = this.producers.get(PEAK);
		}
		while (depth > peak && !this.producers.compareAndSet(PEAK, peak, depth));
	}

	@Override
	public boolean offer(Runnable task) {
		publish(task, tryReserve(UNBOUNDED));
		return true;
	}

	@Override
	public @Nullable Runnable poll() {
		Runnable task = this.queue.poll();
		while (task instanceof LagProbe probe) {
			probe.run();
			task = this.queue.poll();
		}
		if (task != null) {
			this.consumer.increment(TAKEN);
		}
		return task;
	}

	@Override
	public @Nullable Runnable peek() {
		return this.queue.peek();
	}

	/** Whether nothing is published. Unlike {@link #size()}, it ignores reservations. */
	@Override
	public boolean isEmpty() {
		return this.queue.isEmpty();
	}

	@Override
	public int size() {
		// In this order the result is a depth that the queue really had, or less.
		long reserved = this.producers.get(RESERVED);
		return (int) Math.min(Math.max(0, reserved - this.consumer.get(TAKEN)), Integer.MAX_VALUE);
	}

	@Override
	public Iterator<Runnable> iterator() {
		return this.queue.iterator();
	}

	long peak() {
		return this.producers.get(PEAK);
	}

	/** The number of tasks taken out so far. For the consumer only. */
	long taken() {
		return this.consumer.own(TAKEN);
	}

	/**
	 * The ticket of the last task that the consumer gave itself. For the consumer only.
	 */
	long lastOwnTicket() {
		return this.consumer.own(LAST_OWN);
	}

	void noteOwnTicket(long ticket) {
		this.consumer.put(LAST_OWN, ticket);
	}

}
