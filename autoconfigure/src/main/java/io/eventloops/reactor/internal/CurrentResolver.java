package io.eventloops.reactor.internal;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Supplier;

import io.netty.resolver.AbstractAddressResolver;
import io.netty.resolver.AddressResolver;
import io.netty.resolver.AddressResolverGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Promise;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;
import reactor.netty.transport.NameResolverProvider;

/**
 * Reactor's default DNS resolver, made anew on the current JVM-wide loops after each
 * {@link #close()}. A pool keeps its first resolver for good, and Reactor's is tied to
 * one loop, so a pool that outlives a group could otherwise resolve nothing.
 */
final class CurrentResolver extends AddressResolverGroup<InetSocketAddress> {

	private final Supplier<? extends LoopResources> loops;

	private @Nullable AddressResolverGroup<InetSocketAddress> current;

	CurrentResolver(Supplier<? extends LoopResources> loops) {
		this.loops = loops;
	}

	private synchronized AddressResolverGroup<InetSocketAddress> current() {
		if (this.current == null) {
			this.current = NameResolverProvider.builder()
				.build()
				.newNameResolverGroup(this.loops.get(), LoopResources.DEFAULT_NATIVE);
		}
		return this.current;
	}

	@Override
	protected AddressResolver<InetSocketAddress> newResolver(EventExecutor loop) {
		return new AbstractAddressResolver<>(loop, InetSocketAddress.class) {

			@Override
			protected boolean doIsResolved(InetSocketAddress address) {
				return !address.isUnresolved();
			}

			@Override
			protected void doResolve(InetSocketAddress address, Promise<InetSocketAddress> result) {
				current().getResolver(loop).resolve(address, result);
			}

			@Override
			protected void doResolveAll(InetSocketAddress address, Promise<List<InetSocketAddress>> result) {
				current().getResolver(loop).resolveAll(address, result);
			}

		};
	}

	@Override
	public synchronized void close() {
		if (this.current != null) {
			this.current.close();
			this.current = null;
		}
	}

}
