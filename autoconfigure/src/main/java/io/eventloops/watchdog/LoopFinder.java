package io.eventloops.watchdog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import io.eventloops.loop.LoopMonitor;

/**
 * Finds the threads of Netty loops that are not managed. A loop is known by the bottom of
 * its stack. Stacks stop the JVM, so they are taken a few at a time and the verdict on a
 * thread is kept.
 */
final class LoopFinder {

	private static final int BATCH = 128;

	/** A younger thread may not have reached its loop yet, or may be about to end. */
	private static final long SETTLED = TimeUnit.MILLISECONDS.toNanos(500);

	private final ThreadSampler sampler;

	private final Collection<LoopMonitor> managed;

	/** The ids of the threads of the last listing. */
	private Set<Long> listed = Set.of();

	private long startedAtListing = -1;

	private final List<Candidate> candidates = new ArrayList<>();

	LoopFinder(ThreadSampler sampler, Collection<LoopMonitor> managed) {
		this.sampler = sampler;
		this.managed = managed;
	}

	/** Makes candidates of the threads that have started since the last call. */
	void listNewThreads(long now) {
		long started = this.sampler.startedThreads();
		if (started != this.startedAtListing) {
			List<Thread> threads = allThreads();
			Set<Long> ids = new HashSet<>(2 * threads.size());
			for (Thread thread : threads) {
				Long id = thread.getId();
				ids.add(id);
				if (!this.listed.contains(id)) {
					this.candidates.add(new Candidate(thread, now, isLikelyLoop(thread)));
				}
			}
			this.candidates.removeIf((candidate) -> !candidate.thread().isAlive());
			this.candidates.sort(Comparator.comparing((candidate) -> !candidate.likely()));
			this.listed = ids;
			this.startedAtListing = started;
		}
	}

	private static List<Thread> allThreads() {
		ThreadGroup root = Thread.currentThread().getThreadGroup();
		while (root.getParent() != null) {
			root = root.getParent();
		}
		for (int room = 2 * root.activeCount() + 1;; room *= 2) {
			Thread[] threads = new Thread[room];
			int count = root.enumerate(threads);
			if (count < room) {
				return Arrays.asList(threads).subList(0, count);
			}
		}
	}

	/** A loop that polls is runnable, unlike an idle thread of a pool. */
	private static boolean isLikelyLoop(Thread thread) {
		return thread.getState() == Thread.State.RUNNABLE || thread.getClass() != Thread.class;
	}

	/**
	 * Takes the stacks of some candidates, the likely ones first.
	 * @param evenYoung whether to try likely ones that have not settled
	 * @return the loops among them
	 */
	List<Thread> examine(long now, boolean evenYoung) {
		if (this.candidates.isEmpty()) {
			return List.of();
		}
		List<Candidate> batch = this.candidates.stream()
			.filter((candidate) -> candidate.isSettled(now) || (evenYoung && candidate.likely()))
			.limit(BATCH)
			.toList();
		Map<Long, LoopStack> stacks = this.sampler
			.stacks(batch.stream().mapToLong((candidate) -> candidate.thread().getId()).toArray());
		// Read after the stacks: a managed loop makes its thread known before it runs.
		Set<Thread> ours = this.managed.stream().map(LoopMonitor::thread).collect(Collectors.toSet());
		List<Thread> loops = new ArrayList<>();
		for (Candidate candidate : batch) {
			LoopStack stack = stacks.get(candidate.thread().getId());
			boolean loop = stack != null && stack.isOfIoLoop();
			if (loop && !ours.contains(candidate.thread())) {
				loops.add(candidate.thread());
			}
			if (loop || candidate.isSettled(now)) {
				this.candidates.remove(candidate);
			}
		}
		return List.copyOf(loops);
	}

	private record Candidate(Thread thread, long listedAt, boolean likely) {

		boolean isSettled(long now) {
			return now - this.listedAt >= SETTLED;
		}

	}

}
