package io.eventloops.internal.queue;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.RejectedExecutionException;

import io.eventloops.internal.PaddedFields;
import org.jspecify.annotations.Nullable;

/**
 * A queue of tasks for many producers and one consumer, with an exact count, in linked
 * arrays. Tasks are numbered from 1.
 * <p>
 * One compare-and-set of a free slot both takes the place and publishes the task. So a
 * producer that fails or is descheduled at any point leaves nothing half done, and the
 * consumer never waits for one. All else that producers write is a hint.
 */
public final class TaskQueue {

	/** What {@link #offer} returns if the bound is reached. */
	static final long NO_ROOM = 0;

	static final long UNBOUNDED = Long.MAX_VALUE;

	private static final int CHUNK_SIZE = 256;

	/** Not {@code null}, which marks a used slot, or a late producer could fill one. */
	private static final Object FREE = new Object();

	private static final Object CLOSED = new Object();

	private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

	private static final VarHandle NEXT = field(Chunk.class, "next");

	private static final VarHandle TAIL = field(ProducerFields.class, "tail");

	private static final VarHandle ADDED_HINT = field(ProducerFields.class, "addedHint");

	private static final VarHandle TAKEN_HINT = field(ProducerFields.class, "takenHint");

	private static final VarHandle PEAK = field(ProducerFields.class, "peak");

	private static final VarHandle TAKEN = field(ConsumerFields.class, "taken");

	private final ConsumerFields consumer = new ConsumerFields() {
		@SuppressWarnings("UnusedVariable")
		long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

	};

	private final ProducerFields producers = new ProducerFields(this.consumer.head) {
		@SuppressWarnings("UnusedVariable")
		long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

	};

	private static VarHandle field(Class<?> owner, String name) {
		return PaddedFields.handle(MethodHandles.lookup(), owner, name);
	}

	/**
	 * Adds a task if fewer than {@code bound} are pending.
	 * @param mark comes back as {@link #lastMark()}; 0 unless the caller is the consumer
	 * @return the task's number, or {@link #NO_ROOM}
	 * @throws RejectedExecutionException if the queue is closed
	 */
	long offer(Runnable task, long bound, char mark) {
		ProducerFields shared = this.producers;
		Chunk chunk = shared.tail;
		long position = 0;
		while (true) {
			position = Math.max(position, Math.max(chunk.start, (long) ADDED_HINT.getOpaque(shared)));
			// The hint can only overstate the depth, and spares a look at the consumer's
			// line.
			long depthHint = position - (long) TAKEN_HINT.getOpaque(shared);
			if (depthHint >= bound && position - refreshTakenHint() >= bound) {
				return NO_ROOM;
			}
			if (position - chunk.start >= CHUNK_SIZE) {
				chunk = linkNext(chunk);
				continue;
			}
			int index = (int) (position++ - chunk.start);
			Object found = SLOT.compareAndExchange(chunk.slots, index, FREE, task);
			if (found == FREE) {
				if (mark != 0) {
					chunk.marks[index] = mark;
				}
				ADDED_HINT.setOpaque(shared, position);
				if (depthHint >= (long) PEAK.getOpaque(shared)) {
					raisePeak(Math.max(1, position - refreshTakenHint()));
				}
				return position;
			}
			if (found == CLOSED) {
				throw new RejectedExecutionException("event executor terminated");
			}
		}
	}

	private Chunk linkNext(Chunk full) {
		if (full.next == null) {
			NEXT.compareAndSet(full, null, new Chunk(full.start + CHUNK_SIZE));
		}
		TAIL.compareAndSet(this.producers, full, full.next);
		return this.producers.tail;
	}

	private long refreshTakenHint() {
		long taken = taken();
		TAKEN_HINT.setOpaque(this.producers, taken);
		return taken;
	}

	private void raisePeak(long depth) {
		long peak;
		do {
			peak = this.producers.peak;
		}
		while (depth > peak && !PEAK.compareAndSet(this.producers, peak, depth));
	}

	/**
	 * Takes the next task. For the consumer only.
	 * @return the task, or {@code null} if there is none
	 */
	public @Nullable Runnable poll() {
		Object task = peek();
		if (task == FREE || task == CLOSED) {
			return null;
		}
		ConsumerFields own = this.consumer;
		int index = (int) (own.taken - own.head.start);
		own.head.slots[index] = null;
		own.lastMark = own.head.marks[index];
		TAKEN.setOpaque(own, own.taken + 1);
		return (Runnable) task;
	}

	/**
	 * Tells whether a task is waiting, with a volatile read. For the consumer only.
	 * @return whether none is
	 */
	public boolean isEmpty() {
		Object task = peek();
		return task == FREE || task == CLOSED;
	}

	private Object peek() {
		ConsumerFields own = this.consumer;
		Chunk head = own.head;
		if (own.taken - head.start == CHUNK_SIZE) {
			Chunk next = head.next;
			if (next == null) {
				return FREE;
			}
			// A used chunk in the old generation would keep all later ones alive. Its
			// link
			// can go once the tail has passed it.
			TAIL.compareAndSet(this.producers, head, next);
			head.next = head;
			own.head = head = next;
		}
		return SLOT.getVolatile(head.slots, (int) (own.taken - head.start));
	}

	/**
	 * Refuses all further tasks. A task that races this is either in the queue or
	 * refused.
	 */
	public void close() {
		while (true) {
			Chunk chunk = this.producers.tail;
			long index = added() - chunk.start;
			if (index >= CHUNK_SIZE) {
				linkNext(chunk);
			}
			else if (SLOT.compareAndExchange(chunk.slots, (int) index, FREE, CLOSED) == CLOSED) {
				return;
			}
		}
	}

	/**
	 * Returns the mark of the task that was taken last. For the consumer only.
	 * @return what the consumer gave with it, or 0 for the task of another thread
	 */
	public char lastMark() {
		return this.consumer.lastMark;
	}

	/**
	 * Counts the tasks that have ever been added.
	 * @return the number of the last one
	 */
	public long added() {
		Chunk chunk = this.producers.tail;
		long position = (long) ADDED_HINT.getOpaque(this.producers);
		while (true) {
			position = Math.max(position, chunk.start);
			if (position - chunk.start < CHUNK_SIZE) {
				Object slot = SLOT.getVolatile(chunk.slots, (int) (position - chunk.start));
				if (slot == FREE || slot == CLOSED) {
					return position;
				}
				position++;
			}
			else if (chunk.next == null) {
				return position;
			}
			else {
				chunk = linkNext(chunk);
			}
		}
	}

	/**
	 * Counts the tasks that have ever been taken.
	 * @return the number of the last one
	 */
	public long taken() {
		return (long) TAKEN.getOpaque(this.consumer);
	}

	/**
	 * Counts the pending tasks.
	 * @return a depth that the queue really had during the call, or less
	 */
	public int size() {
		long added = added();
		return (int) Math.min(Math.max(0, added - taken()), Integer.MAX_VALUE);
	}

	/**
	 * Returns the greatest depth so far.
	 * @return the number of tasks
	 */
	public long peak() {
		return this.producers.peak;
	}

	private static final class Chunk {

		/** The number of tasks in the chunks before. */
		final long start;

		final Object[] slots = new Object[CHUNK_SIZE];

		/** Written and read by the consumer's thread alone. */
		final char[] marks = new char[CHUNK_SIZE];

		volatile @Nullable Chunk next;

		Chunk(long start) {
			this.start = start;
			Arrays.fill(this.slots, FREE);
		}

	}

	private static class ProducerFields extends PaddedFields {

		volatile Chunk tail;

		volatile long peak;

		/** Opaque. No slot before it is free. Racing producers can set it back. */
		@SuppressWarnings("UnusedVariable")
		long addedHint;

		/** Opaque. The consumer's total as some producer last saw it. */
		@SuppressWarnings("UnusedVariable")
		long takenHint;

		ProducerFields(Chunk first) {
			this.tail = first;
		}

	}

	private static class ConsumerFields extends PaddedFields {

		Chunk head = new Chunk(0);

		/** Opaque for other threads. */
		long taken;

		char lastMark;

	}

}
