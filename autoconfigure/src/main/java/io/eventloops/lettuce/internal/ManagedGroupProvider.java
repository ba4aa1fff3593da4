package io.eventloops.lettuce.internal;

import java.util.concurrent.TimeUnit;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.ImmediateEventExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Lends one group to Lettuce. No client can shut it down.
 */
public final class ManagedGroupProvider implements EventLoopGroupProvider {

	private final ManagedEventLoopGroup group;

	private final Runnable onUnused;

	private int clients;

	private volatile boolean used;

	/** {@code onUnused} runs whenever Lettuce would shut down a group of its own. */
	public ManagedGroupProvider(ManagedEventLoopGroup group, Runnable onUnused) {
		this.onUnused = onUnused;
		this.group = group;
	}

	/**
	 * Names the transport of Lettuce's channels. It picks one for the whole JVM from the
	 * class path, and no hook changes that.
	 * @return the transport, or {@code null} if it is none that a group can have
	 */
	public static @Nullable Transport requiredTransport() {
		return switch (Transports.socketChannelClass().getPackageName()) {
			case "io.netty.channel.socket.nio" -> Transport.NIO;
			case "io.netty.channel.epoll" -> Transport.EPOLL;
			case "io.netty.channel.kqueue" -> Transport.KQUEUE;
			case "io.netty.channel.uring" -> Transport.IO_URING;
			default -> null;
		};
	}

	/**
	 * Tells whether a client has asked for the group, as each does when it first
	 * connects.
	 */
	public boolean isUsed() {
		return this.used;
	}

	/**
	 * Returns the group, whatever the type. Lettuce 6 names the transport by a final
	 * class such as {@code EpollEventLoopGroup}, but uses the result only as an
	 * {@link EventLoopGroup}.
	 */
	@Override
	@SuppressWarnings("unchecked")
	public synchronized <T extends EventLoopGroup> T allocate(Class<T> type) {
		this.clients++;
		this.used = true;
		return (T) this.group;
	}

	@Override
	public int threadPoolSize() {
		return this.group.settings().threads();
	}

	@Override
	public synchronized Future<Boolean> release(EventExecutorGroup released, long quietPeriod, long timeout,
			TimeUnit unit) {
		if (this.clients > 0 && --this.clients == 0) {
			this.onUnused.run();
		}
		return shutdown(quietPeriod, timeout, unit);
	}

	@Override
	public Future<Boolean> shutdown(long quietPeriod, long timeout, TimeUnit unit) {
		return ImmediateEventExecutor.INSTANCE.newSucceededFuture(true);
	}

}
