package io.eventloops.loop;

import java.nio.channels.spi.SelectorProvider;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

import io.netty.channel.DefaultSelectStrategyFactory;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.util.concurrent.Future;

/**
 * A group of NIO loops on optimized selectors. It is a {@code NioEventLoopGroup},
 * deprecated as that is, because libraries test for that type.
 */
@SuppressWarnings("deprecation")
public final class ManagedNioEventLoopGroup extends io.netty.channel.nio.NioEventLoopGroup
		implements ManagedEventLoopGroup {

	private final GroupMembers members;

	ManagedNioEventLoopGroup(GroupMembers members, SelectorProvider provider) {
		super(members.settings().threads(), members, members, provider, DefaultSelectStrategyFactory.INSTANCE);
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

	/**
	 * Has each running loop move its channels to a new selector, after its pending tasks.
	 */
	@Override
	public void rebuildSelectors() {
		this.members.rebuildSelectors();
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
