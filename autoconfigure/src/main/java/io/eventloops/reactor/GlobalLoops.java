package io.eventloops.reactor;

import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Supplier;

import io.netty.channel.EventLoopGroup;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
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

	private static final GlobalLoops TCP = new GlobalLoops(new Hooks("tcp", TcpResources::get, TcpResources::set,
			TcpResources::set, TcpResources::disposeLoopsAndConnectionsLater));

	private final Hooks hooks;

	private final RoutingLoops router;

	private GlobalLoops(Hooks hooks) {
		this.hooks = hooks;
		this.router = new RoutingLoops(hooks::reactorsLoops);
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
	 * Tells whether the application has set loops of its own, which are left in place.
	 * @return whether it has
	 */
	public boolean isCustom() {
		return isCustom(ResourcesParts.loopsOf(this.hooks.get().get()));
	}

	private boolean isCustom(LoopResources loops) {
		// By name: a restart that drops our class loader leaves the old router behind.
		return !loops.getClass().getName().equals(RoutingLoops.class.getName())
				&& !loops.toString().equals(this.hooks.reactorsLoops().toString());
	}

	/**
	 * Offers a group for new connections. Those that are open stay where they are.
	 * @param loops the group; offering it again adds nothing
	 * @param callers the groups whose calls go to it while several are on offer
	 */
	@SuppressWarnings("ReferenceEquality")
	public synchronized void offer(GroupLoops loops, Collection<? extends EventLoopGroup> callers) {
		this.router.add(loops, callers);
		TcpResources current = this.hooks.get().get();
		LoopResources currentLoops = ResourcesParts.loopsOf(current);
		if (currentLoops == this.router || isCustom(currentLoops)) {
			return;
		}
		// Setting loops over others shuts those down, with their connections. This Mono
		// lets go of the resources when subscribed to, but disposes only on demand.
		this.hooks.dispose().get().subscribe(new WithoutDemand());
		ConnectionProvider pool = ResourcesParts.poolOf(current);
		if (!this.hooks.isReactorsPool(pool)) {
			this.hooks.setPool().accept(pool);
		}
		this.hooks.setLoops().accept(this.router);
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

	/** The static methods that the two classes of resources have each for itself. */
	private record Hooks(String name, Supplier<TcpResources> get, Consumer<LoopResources> setLoops,
			Consumer<ConnectionProvider> setPool, Supplier<Mono<Void>> dispose) {

		LoopResources reactorsLoops() {
			return LoopResources.create("reactor-" + this.name);
		}

		boolean isReactorsPool(ConnectionProvider pool) {
			return this.name.equals(pool.name()) && pool.maxConnections() == Math
				.max(ConnectionProvider.DEFAULT_POOL_MAX_CONNECTIONS, MIN_POOL_SIZE);
		}

	}

	private static final class WithoutDemand extends BaseSubscriber<Void> {

		@Override
		protected void hookOnSubscribe(Subscription subscription) {
			cancel();
		}

	}

	/** Loaded only on demand, because its library is optional. */
	private static final class Http {

		static final GlobalLoops INSTANCE = new GlobalLoops(new Hooks("http", HttpResources::get, HttpResources::set,
				HttpResources::set, HttpResources::disposeLoopsAndConnectionsLater));

	}

}
