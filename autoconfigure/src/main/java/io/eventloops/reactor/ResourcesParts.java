package io.eventloops.reactor;

import java.util.concurrent.atomic.AtomicReference;

import org.jspecify.annotations.Nullable;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpResources;

/**
 * Finds the loops and the pool inside Reactor's JVM-wide resources, so that nothing of
 * the application's is replaced. There are no getters. But a subclass may ask for a copy
 * with one part exchanged, and its factory is then handed the other part. The copy is
 * abandoned at that point, before Reactor goes on to dispose of anything.
 */
final class ResourcesParts extends TcpResources {

	@SuppressWarnings("UnusedMethod")
	private ResourcesParts(LoopResources loops, ConnectionProvider pool) {
		super(loops, pool);
	}

	static LoopResources loopsOf(TcpResources resources) {
		return beginCopy(resources, null, resources).loops;
	}

	static ConnectionProvider poolOf(TcpResources resources) {
		return beginCopy(resources, resources, null).pool;
	}

	private static Parts beginCopy(TcpResources resources, @Nullable LoopResources newLoops,
			@Nullable ConnectionProvider newPool) {
		try {
			getOrCreate(new AtomicReference<>(resources), newLoops, newPool, (loops, pool) -> {
				throw new Parts(loops, pool);
			}, "copy");
		}
		catch (Parts parts) {
			return parts;
		}
		throw new IllegalStateException("This version of Reactor Netty does not show its JVM-wide resources");
	}

	private static final class Parts extends RuntimeException {

		private final transient LoopResources loops;

		private final transient ConnectionProvider pool;

		Parts(LoopResources loops, ConnectionProvider pool) {
			super(null, null, false, false);
			this.loops = loops;
			this.pool = pool;
		}

	}

}
