package io.eventloops.stock;

import java.util.Objects;
import java.util.stream.StreamSupport;

import io.netty.channel.IoEventLoop;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.nio.NioIoHandle;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.internal.ThreadExecutorMap;
import reactor.core.scheduler.Schedulers;

import org.springframework.util.ClassUtils;

/**
 * What code that a library calls back can find out about the loop that it runs on.
 *
 * @param name the thread's name, which differs from stock
 * @param traits the transport and the thread's properties
 * @param groupSize the number of loops in its group
 */
record CurrentLoop(String name, String traits, long groupSize) {

	static final boolean WITH_STARTER = ClassUtils.isPresent("io.eventloops.loop.EventLoopGroupBuilder", null);

	static CurrentLoop get() {
		Thread thread = Thread.currentThread();
		IoEventLoop loop = (IoEventLoop) Objects.requireNonNull(ThreadExecutorMap.currentExecutor(), thread::getName);
		String traits = "nio=%s epoll=%s daemon=%s priority=%d fastThreadLocals=%s nonBlocking=%s".formatted(
				loop.isCompatible(NioIoHandle.class), loop.isCompatible(EpollIoHandle.class), thread.isDaemon(),
				thread.getPriority(), thread instanceof FastThreadLocalThread, Schedulers.isNonBlockingThread(thread));
		return new CurrentLoop(thread.getName(), traits,
				StreamSupport.stream(loop.parent().spliterator(), false).count());
	}

	/** Fails if the starter left the library alone, as then all would be equal anyway. */
	CurrentLoop requireGroup(String group) {
		if (WITH_STARTER && !this.name.matches(".*eventloop-" + group + "-\\d+")) {
			throw new IllegalStateException(this.name + " is not a loop of " + group);
		}
		return this;
	}

}
