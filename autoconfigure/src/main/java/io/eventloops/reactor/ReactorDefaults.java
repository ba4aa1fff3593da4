package io.eventloops.reactor;

import java.util.stream.Stream;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.Transport;
import io.netty.util.concurrent.FastThreadLocalThread;
import reactor.core.scheduler.NonBlocking;
import reactor.netty.ReactorNetty;
import reactor.netty.resources.LoopResources;

/**
 * What Reactor Netty would give loops of its own.
 */
public final class ReactorDefaults {

	private ReactorDefaults() {
	}

	/**
	 * Gives a group threads on which Reactor refuses {@code block()}, and as many as the
	 * system property {@code reactor.netty.ioWorkerCount} asks for.
	 * @param builder the group's builder
	 */
	public static void applyTo(EventLoopGroupBuilder builder) {
		builder.threadFactory(NonBlockingThread::new);
		int workers = Integer.getInteger(ReactorNetty.IO_WORKER_COUNT, 0);
		if (workers > 0) {
			builder.threads(workers);
		}
	}

	/**
	 * Names the transport that Reactor Netty would pick here.
	 * @return the first that is available, or NIO if {@code reactor.netty.native} is off
	 */
	public static Transport transport() {
		return Stream.of(Transport.IO_URING, Transport.EPOLL, Transport.KQUEUE)
			.filter((transport) -> LoopResources.DEFAULT_NATIVE && transport.isAvailable())
			.findFirst()
			.orElse(Transport.NIO);
	}

	private static final class NonBlockingThread extends FastThreadLocalThread implements NonBlocking {

		NonBlockingThread(Runnable loop) {
			super(loop);
		}

	}

}
