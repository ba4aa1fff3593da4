package io.eventloops.benchmark;

import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.util.concurrent.EventExecutor;

/**
 * One peer's group, with all its loops started.
 */
final class Loops implements AutoCloseable {

	private final IoEventLoopGroup group;

	private final Class<? extends ServerChannel> serverType;

	private final Runnable closer;

	private final List<EventLoop> loops = new ArrayList<>();

	private final List<Thread> threads = new ArrayList<>();

	Loops(IoEventLoopGroup group, Class<? extends ServerChannel> serverType, Runnable closer) {
		this.group = group;
		this.serverType = serverType;
		this.closer = closer;
		for (EventExecutor loop : group) {
			this.loops.add((EventLoop) loop);
			this.threads.add(loop.submit(Thread::currentThread).syncUninterruptibly().getNow());
		}
	}

	IoEventLoopGroup group() {
		return this.group;
	}

	EventLoop loop(int index) {
		return this.loops.get(index);
	}

	/** The processor time of the loops' threads so far, in user and kernel mode. */
	long cpuNanos() {
		return this.threads.stream()
			.mapToLong((thread) -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
			.sum();
	}

	/** Listens on loopback until the group is closed, and returns the port. */
	int listen(ChannelHandler handler) {
		return ((InetSocketAddress) new ServerBootstrap().group(this.group)
			.channel(this.serverType)
			.childOption(ChannelOption.TCP_NODELAY, true)
			.childHandler(handler)
			.bind(InetAddress.getLoopbackAddress(), 0)
			.syncUninterruptibly()
			.channel()
			.localAddress()).getPort();
	}

	@Override
	public void close() {
		this.closer.run();
	}

}
