package io.eventloops.reactor;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalIoHandler;
import reactor.netty.transport.NameResolverProvider;

/**
 * The group that a JVM-wide DNS resolver is given. Reactor ties a resolver to one loop of
 * its group and caches it for good, so every lookup in the JVM would hang once that
 * loop's application had closed. Given no loop, Netty resolves on that of the connection.
 */
final class AnyLoop extends MultiThreadIoEventLoopGroup {

	static final EventLoopGroup GROUP = new AnyLoop();

	/** This class, the router, Reactor's resources, a wrapper of those, the caller. */
	private static final int DEPTH = 5;

	private static final StackWalker STACK = StackWalker.getInstance();

	private AnyLoop() {
		super(1, LocalIoHandler.newFactory());
	}

	/** A resolver asks for its group as a connection does; only the stack differs. */
	static boolean isResolverAsking() {
		return STACK.walk((frames) -> frames.limit(DEPTH)
			.anyMatch((frame) -> frame.getClassName().equals(NameResolverProvider.class.getName())));
	}

	@Override
	@SuppressWarnings("NullAway")
	public IoEventLoop next() {
		return null;
	}

}
