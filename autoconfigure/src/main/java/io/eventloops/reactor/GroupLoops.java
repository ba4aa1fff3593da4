package io.eventloops.reactor;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;

/**
 * One group as Reactor Netty's {@link LoopResources}. A connection that is opened from
 * one of its loops stays on that loop, and disposing of this leaves the group running.
 * <pre>{@code
 * HttpClient.create().runOn(new GroupLoops(group))
 * }</pre> Create one for a group and keep it: Reactor has a connection pool and a DNS
 * resolver for each instance.
 */
public final class GroupLoops implements LoopResources {

	private final ManagedEventLoopGroup group;

	private final BorrowedGroup borrowed;

	private volatile @Nullable EventLoopGroup colocated;

	/**
	 * Wraps a group, without starting any of its loops.
	 * @param group a group on any transport
	 */
	public GroupLoops(ManagedEventLoopGroup group) {
		this.group = group;
		this.borrowed = new BorrowedGroup(group);
	}

	@Override
	public EventLoopGroup onServer(boolean useNative) {
		return this.borrowed;
	}

	@Override
	public EventLoopGroup onClient(boolean useNative) {
		EventLoopGroup loops = this.colocated;
		return (loops != null) ? loops : colocate();
	}

	/** Pools recognize only Reactor's own wrapper, and making one starts every loop. */
	private synchronized EventLoopGroup colocate() {
		EventLoopGroup loops = this.colocated;
		if (loops == null) {
			loops = LoopResources.colocate(this.borrowed);
			this.colocated = loops;
		}
		return loops;
	}

	@Override
	public <C extends Channel> C onChannel(Class<C> channelType, EventLoopGroup group) {
		boolean epoll = this.group.settings().transport() == Transport.EPOLL;
		C channel = epoll ? EpollChannels.open(channelType, group) : null;
		return (channel != null) ? channel : LoopResources.super.onChannel(channelType, group);
	}

	@Override
	public boolean isDisposed() {
		return this.group.isShuttingDown();
	}

	@Override
	public String toString() {
		return "event loop group '" + this.group.settings().name() + "'";
	}

}
