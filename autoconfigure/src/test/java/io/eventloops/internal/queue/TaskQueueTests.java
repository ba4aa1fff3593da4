package io.eventloops.internal.queue;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class TaskQueueTests {

	private final TaskQueue queue = new TaskQueue();

	private final Queue<Marked> pending = new ArrayDeque<>();

	private long taken;

	private int deepest;

	@ParameterizedTest
	@ValueSource(ints = { 1, 2, 3, 4, 5, 6, 7, 8 })
	void behavesLikeAListWithACount(int seed) {
		Random random = new Random(seed);
		int bounds = (seed % 2 == 0) ? 5 : 3000;
		for (int step = 0; step < 20_000; step++) {
			// Periods of filling and of draining reach both the bound and the bottom.
			boolean filling = (step / 5000) % 2 == 0;
			if (random.nextInt(10) < (filling ? 7 : 3)) {
				offer(1 + random.nextInt(bounds), (char) random.nextInt(3));
			}
			else {
				poll();
			}
			assertThat(this.queue.size()).isEqualTo(this.pending.size());
			assertThat(this.queue.isEmpty()).isEqualTo(this.pending.isEmpty());
			assertThat(this.queue.taken()).isEqualTo(this.taken);
			assertThat(this.queue.peak()).isEqualTo(this.deepest);
		}
		assertThat(this.taken).isGreaterThan(1000);
	}

	@ParameterizedTest
	@ValueSource(ints = { 0, 1, 255, 256, 257 })
	void aClosedQueueRefusesTasksAndKeepsThoseItHas(int tasks) {
		for (int i = 0; i < tasks; i++) {
			offer(Integer.MAX_VALUE, (char) 0);
		}
		this.queue.close();
		this.queue.close();
		assertThatExceptionOfType(RejectedExecutionException.class)
			.isThrownBy(() -> offer(Integer.MAX_VALUE, (char) 0));
		assertThat(this.queue.size()).isEqualTo(tasks);
		assertThat(this.queue.peak()).isEqualTo(tasks);
		for (int i = 0; i <= tasks; i++) {
			poll();
		}
		assertThat(this.queue.isEmpty()).isTrue();
	}

	@ParameterizedTest
	@ValueSource(ints = { 300, Integer.MAX_VALUE })
	void racingProducersKeepTheirOrderAndTheBound(int bound) {
		int each = 200_000;
		int[] next = new int[4];
		List<CompletableFuture<Void>> producers = IntStream.range(0, next.length)
			.mapToObj((producer) -> CompletableFuture.runAsync(() -> {
				for (int i = 0; i < each; i++) {
					int position = i;
					Runnable task = () -> next[producer] += (position == next[producer]) ? 1 : 0;
					while (this.queue.offer(task, bound, (char) 0) == TaskQueue.NO_ROOM) {
						LockSupport.parkNanos(1);
					}
				}
			}, (task) -> new Thread(task).start()))
			.toList();
		while (!producers.stream().allMatch(CompletableFuture::isDone) || !this.queue.isEmpty()) {
			for (Runnable task = this.queue.poll(); task != null; task = this.queue.poll()) {
				task.run();
			}
			LockSupport.parkNanos(1);
		}
		assertThat(next).containsOnly(each);
		assertThat(this.queue.taken()).isEqualTo(this.queue.added()).isEqualTo((long) each * next.length);
		assertThat(this.queue.peak()).isLessThanOrEqualTo(bound);
	}

	private void offer(int bound, char mark) {
		Runnable task = new FutureTask<>(() -> null);
		long number = this.queue.offer(task, bound, mark);
		int depth = this.pending.size();
		assertThat(number).isEqualTo((depth < bound) ? this.taken + depth + 1 : TaskQueue.NO_ROOM);
		if (number != TaskQueue.NO_ROOM) {
			this.pending.add(new Marked(task, mark));
			this.deepest = Math.max(this.deepest, depth + 1);
		}
	}

	private void poll() {
		Marked expected = this.pending.poll();
		Runnable task = this.queue.poll();
		assertThat((task != null) ? new Marked(task, this.queue.lastMark()) : null).isEqualTo(expected);
		this.taken += (expected != null) ? 1 : 0;
	}

	private record Marked(Runnable task, char mark) {
	}

}
