package io.eventloops.loop;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A loop that works, but whose queue stays past its maximum for as long as it lives: it
 * holds tasks that each queue themselves again. Netty's unbounded loop is the reference.
 */
final class FullLoop implements AutoCloseable {

	private static final int MAX = 2;

	final EventLoopGroup group;

	final EventLoop loop;

	private final Caller caller;

	private final Queue<Runnable> inside = new ConcurrentLinkedQueue<>();

	private volatile boolean closing;

	private long fills;

	FullLoop(Caller caller) {
		this(caller, Transport.NIO);
	}

	FullLoop(Caller caller, Transport transport) {
		this.caller = caller;
		this.group = caller.ours()
				? OneLoop.builder().threads(1).maxPendingTasks(MAX).maxWait(Duration.ofNanos(100_000)).build(transport)
				: new MultiThreadIoEventLoopGroup(1, TestTransports.nettysHandler(transport));
		this.loop = this.group.next();
		if (caller.ours()) {
			this.loop.submit(() -> {
				for (int i = 0; i < 2 * MAX; i++) {
					this.loop.execute(this::fill);
				}
			}).syncUninterruptibly();
			assertFull();
		}
	}

	private void fill() {
		if (!this.closing && !this.loop.isShutdown()) {
			this.loop.execute(this::fill);
		}
		Runnable task = this.inside.poll();
		if (task != null) {
			task.run();
		}
		// The first runs take no time, as sockets wait until the loop has cut these
		// chains.
		OneLoop.work(Duration.ofNanos((++this.fills > 2 * MAX * 65_536) ? 20_000 : 0));
	}

	/** Makes a call from where this loop's caller is. */
	<T> T call(Callable<T> call) throws Exception {
		FutureTask<T> task = new FutureTask<>(call);
		switch (this.caller) {
			case OUTSIDE, OUTSIDE_UNBOUNDED_NETTY -> task.run();
			case INSIDE -> this.inside.add(task);
			case INSIDE_UNBOUNDED_NETTY -> this.loop.execute(task);
		}
		return task.get();
	}

	private void assertFull() {
		assertThatExceptionOfType(RejectedExecutionException.class)
			.isThrownBy(() -> this.loop.execute(OneLoop.NOTHING));
	}

	@Override
	public void close() {
		try {
			if (this.caller.ours()) {
				assertFull();
			}
		}
		finally {
			this.closing = true;
			this.group.shutdownGracefully(0, 10, TimeUnit.SECONDS).syncUninterruptibly();
		}
	}

	enum Caller {

		OUTSIDE, INSIDE, OUTSIDE_UNBOUNDED_NETTY, INSIDE_UNBOUNDED_NETTY;

		boolean ours() {
			return this == OUTSIDE || this == INSIDE;
		}

	}

}
