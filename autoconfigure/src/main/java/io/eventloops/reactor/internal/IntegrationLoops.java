package io.eventloops.reactor.internal;

import java.time.Duration;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.eventloops.reactor.GroupLoops;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import io.netty.resolver.AddressResolverGroup;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpClient;

/**
 * An integration's group and acceptor in the place of Reactor Netty's own loops.
 * Disposing of this closes its channels, and leaves the groups ready for new ones.
 */
public final class IntegrationLoops implements LoopResources {

	private final GroupLoops workers;

	private final GroupLoops acceptors;

	private final boolean isNative;

	private final LoopResources reactorsLoops;

	private final OpenChannels channels = new OpenChannels();

	private volatile boolean hasResolved;

	/**
	 * Wraps the groups, without starting any loop.
	 * @param workers the group that serves connections
	 * @param acceptors the group that accepts them, or {@code null} if the workers do
	 * @param reactorsLoops for callers that insist on another transport, and for all once
	 * the group has closed
	 */
	public IntegrationLoops(ManagedEventLoopGroup workers, @Nullable ManagedEventLoopGroup acceptors,
			LoopResources reactorsLoops) {
		this.workers = new GroupLoops(workers);
		this.acceptors = (acceptors != null) ? new GroupLoops(acceptors) : this.workers;
		this.isNative = workers.settings().transport() != Transport.NIO;
		this.reactorsLoops = reactorsLoops;
	}

	LoopResources reactorsLoops() {
		return this.reactorsLoops;
	}

	private boolean serves(boolean useNative) {
		boolean transportFits = useNative == DEFAULT_NATIVE
				|| this.isNative == (useNative && LoopResources.hasNativeSupport());
		return transportFits && !this.workers.isDisposed();
	}

	@Override
	public EventLoopGroup onServer(boolean useNative) {
		return (serves(useNative) ? this.workers : this.reactorsLoops).onServer(useNative);
	}

	@Override
	public EventLoopGroup onServerSelect(boolean useNative) {
		return (serves(useNative) ? this.acceptors : this.reactorsLoops).onServerSelect(useNative);
	}

	@Override
	public EventLoopGroup onClient(boolean useNative) {
		return (serves(useNative) ? this.workers : this.reactorsLoops).onClient(useNative);
	}

	@Override
	public <C extends Channel> C onChannel(Class<C> channelType, EventLoopGroup group) {
		C channel = this.workers.onChannel(channelType, group);
		this.channels.add(channel);
		if (channel instanceof DatagramChannel) {
			this.hasResolved = true;
		}
		return channel;
	}

	@Override
	public Mono<Void> disposeLater(Duration quietPeriod, Duration timeout) {
		return Mono.when(this.reactorsLoops.disposeLater(quietPeriod, timeout),
				this.channels.close()
					.timeout(timeout, Mono.error(() -> new IllegalStateException(
							"The channels on " + this + " did not close within " + timeout.toMillis() + "ms"))));
	}

	/**
	 * Closes the channels and waits for that. The DNS resolver that Reactor caches for
	 * these loops forgets its sockets, so a client that is kept opens new ones.
	 */
	public void close() {
		AddressResolverGroup<?> cached = this.hasResolved
				? TcpClient.newConnection().runOn(this).configuration().resolver() : null;
		if (cached != null) {
			cached.close();
		}
		disposeLater(Duration.ZERO, Duration.ofSeconds(DEFAULT_SHUTDOWN_TIMEOUT)).block();
	}

	@Override
	public String toString() {
		return this.workers.toString();
	}

}
