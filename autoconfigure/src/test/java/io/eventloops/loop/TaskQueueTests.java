package io.eventloops.loop;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.FutureTask;

import io.netty.util.internal.PlatformDependent;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class TaskQueueTests {

	private final TaskQueue queue = new TaskQueue(PlatformDependent.newMpscQueue());

	private final Queue<Runnable> published = new ArrayDeque<>();

	private final List<Long> reserved = new ArrayList<>();

	private long taken;

	private int deepest;

	private int deepestPublished;

	@ParameterizedTest
	@ValueSource(ints = { 1, 2, 3, 4, 5, 6, 7, 8 })
	void behavesLikeAListWithACount(int seed) {
		Random random = new Random(seed);
		int bounds = (seed % 2 == 0) ? 5 : 3000;
		for (int step = 0; step < 20_000; step++) {
			// Spells of filling and of draining reach both the bound and the bottom.
			boolean filling = (step / 5000) % 2 == 0;
			switch (random.nextInt(filling ? 8 : 12)) {
				case 0, 1, 2 -> reserve(1 + random.nextInt(bounds));
				case 3, 4, 5 -> publishOne(random);
				case 6 -> this.queue.publishProbe(new LagProbe());
				default -> poll();
			}
			assertThat(this.queue.size()).isEqualTo(depth());
			assertThat(this.queue.taken()).isEqualTo(this.taken);
			assertThat(this.queue.peak()).isBetween((long) this.deepestPublished, (long) this.deepest);
		}
		assertThat(this.taken).isGreaterThan(1000);
	}

	private int depth() {
		return this.published.size() + this.reserved.size();
	}

	private void reserve(int bound) {
		long ticket = this.queue.tryReserve(bound);
		assertThat(ticket).isEqualTo((depth() < bound) ? this.taken + depth() + 1 : TaskQueue.NO_ROOM);
		if (ticket != TaskQueue.NO_ROOM) {
			this.reserved.add(ticket);
			this.deepest = Math.max(this.deepest, depth());
		}
	}

	/** Producers that have reserved publish in any order. */
	private void publishOne(Random random) {
		if (!this.reserved.isEmpty()) {
			Runnable task = new FutureTask<>(() -> null);
			long ticket = this.reserved.remove(random.nextInt(this.reserved.size()));
			this.queue.publish(task, ticket);
			this.published.add(task);
			this.deepestPublished = Math.max(this.deepestPublished, (int) (ticket - this.taken));
		}
	}

	private void poll() {
		Runnable expected = this.published.poll();
		assertThat(this.queue.poll()).isSameAs(expected);
		this.taken += (expected != null) ? 1 : 0;
	}

}
