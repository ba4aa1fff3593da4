package io.eventloops.reactor;

import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Supplier;

import io.netty.channel.EventLoopGroup;
import reactor.netty.http.HttpResources;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpResources;

/**
 * The JVM-wide loops on which Reactor Netty runs whatever was given no others:
 * {@code HttpResources} or {@code TcpResources}. Several applications can offer them a
 * group at once.
 */
public final class GlobalLoops {

	/** The least that Reactor gives its JVM-wide pools. */
	private static final int MIN_POOL_SIZE = 500;

	private static final GlobalLoops TCP = new GlobalLoops("tcp", TcpResources::get, TcpResources::set,
			TcpResources::disposeLoopsAndConnections);

	private final String name;

	private final Supplier<TcpResources> resources;

	private final Consumer<LoopResources> setter;

	private final Runnable disposer;

	private final RoutingLoops router;

	private GlobalLoops(String name, Supplier<TcpResources> resources, Consumer<LoopResources> setter,
			Runnable disposer) {
		this.name = name;
		this.resources = resources;
		this.setter = setter;
		this.disposer = disposer;
		this.router = new RoutingLoops(() -> reactorsOwn(name));
	}

	/**
	 * Returns those of HTTP clients and servers. Needs {@code reactor-netty-http}.
	 * @return the JVM's instance
	 */
	public static GlobalLoops http() {
		return Http.INSTANCE;
	}

	/**
	 * Returns those of TCP clients and servers.
	 * @return the JVM's instance
	 */
	public static GlobalLoops tcp() {
		return TCP;
	}

	/**
	 * Tells whose loops Reactor Netty has now.
	 * @return their state
	 */
	public State state() {
		LoopResources loops = ResourcesParts.loopsOf(this.resources.get());
		if (loops == this.router) {
			return State.ROUTED;
		}
		// Left behind by a copy of this class, whose loader a restart has dropped.
		if (loops.getClass().getName().equals(RoutingLoops.class.getName())) {
			return State.UNUSED;
		}
		if (!loops.toString().equals(reactorsOwn(this.name).toString())) {
			return State.CUSTOM;
		}
		// Reactor's loops are the counter that numbers their threads.
		return (loops instanceof Number threads && threads.longValue() == 0) ? State.UNUSED : State.RUNNING;
	}

	/**
	 * Offers a group, and takes the place of Reactor's loops if those are unused. Running
	 * ones stay: replacing them would cut their connections.
	 * @param loops the group; offering it again adds nothing
	 * @param callers the groups whose calls go to it while several are on offer
	 * @return the state afterwards
	 */
	public synchronized State offer(GroupLoops loops, Collection<? extends EventLoopGroup> callers) {
		this.router.add(loops, callers);
		if (state() == State.UNUSED) {
			// Reactor warns when it replaces something, so clear what need not be kept.
			if (isReactorsOwn(ResourcesParts.poolOf(this.resources.get()))) {
				this.disposer.run();
			}
			this.setter.accept(this.router);
		}
		return state();
	}

	/**
	 * Stops handing out a group, and drops every reference to it.
	 * @param loops a group that was offered
	 */
	public void withdraw(GroupLoops loops) {
		this.router.remove(loops);
	}

	/**
	 * Runs an action, such as closing the JVM-wide pools, unless another application
	 * depends on them. None can begin to meanwhile.
	 * @param loops the caller's own group
	 * @param action what to run
	 */
	public synchronized void unlessShared(GroupLoops loops, Runnable action) {
		if (!this.router.hasRouteOtherThan(loops)) {
			action.run();
		}
	}

	private static LoopResources reactorsOwn(String name) {
		return LoopResources.create("reactor-" + name);
	}

	private boolean isReactorsOwn(ConnectionProvider pool) {
		return this.name.equals(pool.name())
				&& pool.maxConnections() == Math.max(ConnectionProvider.DEFAULT_POOL_MAX_CONNECTIONS, MIN_POOL_SIZE);
	}

	/**
	 * Whose loops Reactor Netty has.
	 */
	public enum State {

		/** The groups on offer. */
		ROUTED,

		/** Its own, none of which has started. */
		UNUSED,

		/** Its own, which something has started. */
		RUNNING,

		/** Those that the application has set. */
		CUSTOM

	}

	/** Loaded only on demand, because its library is optional. */
	private static final class Http {

		static final GlobalLoops INSTANCE = new GlobalLoops("http", HttpResources::get, HttpResources::set,
				HttpResources::disposeLoopsAndConnections);

	}

}
