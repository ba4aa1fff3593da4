package io.eventloops.benchmark;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Times work after a warm-up, as wall time and the loops' processor time per operation.
 */
final class Stopwatch {

	static final long WARM_UP_MILLIS = 350;

	static final long MEASURE_MILLIS = 350;

	private Stopwatch() {
	}

	/**
	 * Times a step that this thread repeats, and that returns how many operations it did.
	 */
	static Sample repeat(String row, Loops loops, LongSupplier step) {
		runFor(WARM_UP_MILLIS, step);
		return measure(row, loops, () -> runFor(MEASURE_MILLIS, step));
	}

	/** Times work that runs by itself and counts its operations. */
	static Sample watch(String row, Loops loops, long millis, LongSupplier count) {
		pause(WARM_UP_MILLIS);
		return measure(row, loops, () -> {
			long before = count.getAsLong();
			pause(millis);
			return count.getAsLong() - before;
		});
	}

	private static Sample measure(String row, Loops loops, LongSupplier work) {
		long cpu = loops.cpuNanos();
		long start = System.nanoTime();
		double operations = (double) work.getAsLong();
		return new Sample(row, "ns", (double) (System.nanoTime() - start) / operations,
				(double) (loops.cpuNanos() - cpu) / operations);
	}

	private static long runFor(long millis, LongSupplier step) {
		long operations = 0;
		for (long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis); System.nanoTime() < end;) {
			operations += step.getAsLong();
		}
		return operations;
	}

	static void pause(long millis) {
		long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
		while (System.nanoTime() < end) {
			LockSupport.parkNanos(end - System.nanoTime());
		}
	}

}
