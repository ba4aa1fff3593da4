package io.eventloops.loop;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.Future;

/**
 * A group of loops on one of Netty's native transports.
 */
final class NativeEventLoopGroup extends MultiThreadIoEventLoopGroup implements ManagedEventLoopGroup {

	private final GroupMembers members;

	NativeEventLoopGroup(GroupMembers members, IoHandlerFactory handlers) {
		super(members.settings().threads(), members, members, handlers);
		this.members = members;
	}

	@Override
	protected IoEventLoop newChild(Executor executor, IoHandlerFactory unused, Object... args) {
		return ((GroupMembers) executor).add(this);
	}

	@Override
	public GroupSettings settings() {
		return this.members.settings();
	}

	@Override
	public List<LoopMonitor> monitors() {
		return this.members.monitors();
	}

	@Override
	public CompletableFuture<Void> releaseDescriptors() {
		return this.members.releaseDescriptors();
	}

	@Override
	public Future<?> shutdownGracefully() {
		return this.members.shutdownGracefully(this);
	}

	@Override
	public void close() {
		this.members.close(this);
	}

}
