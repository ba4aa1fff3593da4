package io.eventloops.lettuce.internal;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.SocketAddress;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

import io.netty.channel.EventLoop;
import io.netty.resolver.AddressResolver;
import io.netty.resolver.AddressResolverGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.FutureListener;
import io.netty.util.concurrent.ImmediateEventExecutor;
import io.netty.util.concurrent.Promise;

/**
 * Takes resolvers from another group, and can have it close them while their loops live
 * on. A DNS resolver keeps a socket open until its loop ends, which Lettuce's own loops
 * do when the last client shuts down. Lettuce's default group is shared by the whole JVM
 * and forgets a single resolver in no other way, so it is given a view of each loop that
 * ends earlier.
 */
public final class ClosableResolvers extends AddressResolverGroup<SocketAddress> {

	private final AddressResolverGroup<SocketAddress> source;

	private final Queue<Runnable> endings = new ConcurrentLinkedQueue<>();

	@SuppressWarnings("unchecked")
	public ClosableResolvers(AddressResolverGroup<?> source) {
		this.source = (AddressResolverGroup<SocketAddress>) source;
	}

	@Override
	protected AddressResolver<SocketAddress> newResolver(EventExecutor loop) {
		Promise<Object> ended = ImmediateEventExecutor.INSTANCE.newPromise();
		FutureListener<Object> end = (unused) -> ended.trySuccess(loop);
		loop.terminationFuture().addListener(end);
		this.endings.add(() -> {
			loop.terminationFuture().removeListener(end);
			ended.trySuccess(loop);
		});
		return this.source.getResolver(viewOf(loop, ended));
	}

	@Override
	public void close() {
		super.close();
		for (Runnable ending = this.endings.poll(); ending != null; ending = this.endings.poll()) {
			ending.run();
		}
	}

	private static EventLoop viewOf(EventExecutor loop, Promise<?> ended) {
		return (EventLoop) Proxy.newProxyInstance(EventLoop.class.getClassLoader(), new Class<?>[] { EventLoop.class },
				(view, method, arguments) -> {
					try {
						return method.getName().equals("terminationFuture") ? ended : method.invoke(loop, arguments);
					}
					catch (InvocationTargetException ex) {
						throw Objects.requireNonNull(ex.getCause());
					}
				});
	}

}
