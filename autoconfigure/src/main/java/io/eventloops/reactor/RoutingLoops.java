package io.eventloops.reactor;

import java.time.Duration;
import java.util.Collection;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.util.internal.ThreadExecutorMap;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;

/**
 * Loops for the whole JVM, in which applications come and go. A call from a loop goes to
 * the application that the loop belongs to, any other to the newest one, and while there
 * is none, to loops of Reactor's own.
 */
@SuppressWarnings("ReferenceEquality")
final class RoutingLoops implements LoopResources {

	/** The newest first. */
	private final Deque<Route> routes = new ConcurrentLinkedDeque<>();

	private final Supplier<LoopResources> reactorsOwn;

	private volatile LoopResources fallback;

	RoutingLoops(Supplier<LoopResources> reactorsOwn) {
		this.reactorsOwn = reactorsOwn;
		this.fallback = reactorsOwn.get();
	}

	void add(GroupLoops loops, Collection<? extends EventLoopGroup> callers) {
		if (this.routes.stream().noneMatch((route) -> route.loops() == loops)) {
			this.routes.addFirst(new Route(loops, callers));
		}
	}

	void remove(GroupLoops loops) {
		this.routes.removeIf((route) -> route.loops() == loops);
	}

	boolean hasRouteOtherThan(GroupLoops loops) {
		return this.routes.stream().anyMatch((route) -> route.loops() != loops);
	}

	private LoopResources select(boolean useNative) {
		Route chosen = this.routes.peekFirst();
		if (chosen != this.routes.peekLast() && ThreadExecutorMap.currentExecutor() instanceof IoEventLoop caller) {
			for (Route route : this.routes) {
				if (route.callers().contains(caller.parent())) {
					chosen = route;
				}
			}
		}
		boolean insistsOnNio = DEFAULT_NATIVE && !useNative;
		if (chosen == null || (insistsOnNio && chosen.loops().isNative())) {
			return this.fallback;
		}
		return chosen.loops();
	}

	@Override
	public EventLoopGroup onServer(boolean useNative) {
		return select(useNative).onServer(useNative);
	}

	@Override
	public EventLoopGroup onServerSelect(boolean useNative) {
		return select(useNative).onServerSelect(useNative);
	}

	@Override
	public EventLoopGroup onClient(boolean useNative) {
		return AnyLoop.isResolverAsking() ? AnyLoop.GROUP : select(useNative).onClient(useNative);
	}

	@Override
	public <C extends Channel> C onChannel(Class<C> channelType, EventLoopGroup group) {
		return Channels.open(channelType, (group != AnyLoop.GROUP) ? group : callersLoop(),
				LoopResources.super::onChannel);
	}

	private EventLoopGroup callersLoop() {
		return (ThreadExecutorMap.currentExecutor() instanceof IoEventLoop caller) ? caller : onServer(DEFAULT_NATIVE);
	}

	/** Ends Reactor's own loops only; the groups belong to their applications. */
	@Override
	public Mono<Void> disposeLater(Duration quietPeriod, Duration timeout) {
		return Mono.defer(() -> renewFallback().disposeLater(quietPeriod, timeout));
	}

	private synchronized LoopResources renewFallback() {
		LoopResources previous = this.fallback;
		this.fallback = this.reactorsOwn.get();
		return previous;
	}

	@Override
	public String toString() {
		return "the groups of Eventloops";
	}

	private record Route(GroupLoops loops, Collection<? extends EventLoopGroup> callers) {
	}

}
