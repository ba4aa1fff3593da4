package io.eventloops.reactor.internal;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;

import io.netty.resolver.AddressResolverGroup;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpResources;

/**
 * Reads and exchanges the loops inside Reactor's JVM-wide resources. It takes reflection:
 * Reactor has no getter, and its setter shuts the previous loops down with their
 * connections.
 */
final class ResourcesFields {

	private ResourcesFields() {
	}

	static LoopResources loopsOf(TcpResources resources) {
		return read(TcpResources.class, "defaultLoops", resources);
	}

	/** Puts a copy with other loops and the same pool in the place of the current. */
	static void replace(TcpResources current, String name, LoopResources loops,
			@Nullable AddressResolverGroup<?> resolver) {
		ConnectionProvider pool = read(TcpResources.class, "defaultProvider", current);
		TcpResources copy;
		try {
			Constructor<? extends TcpResources> constructor = current.getClass()
				.getDeclaredConstructor(LoopResources.class, ConnectionProvider.class);
			constructor.setAccessible(true);
			copy = constructor.newInstance(loops, pool);
		}
		catch (ReflectiveOperationException ex) {
			throw unsupported(ex);
		}
		AtomicReference<@Nullable Object> defaultResolver = read(TcpResources.class, "defaultResolver", copy);
		defaultResolver.set(resolver);
		AtomicReference<TcpResources> instance = read(current.getClass(), name + "Resources", null);
		instance.compareAndSet(current, copy);
	}

	@SuppressWarnings({ "unchecked", "TypeParameterUnusedInFormals" })
	private static <T> T read(Class<?> type, String name, @Nullable Object target) {
		try {
			Field field = type.getDeclaredField(name);
			field.setAccessible(true);
			return (T) field.get(target);
		}
		catch (ReflectiveOperationException ex) {
			throw unsupported(ex);
		}
	}

	private static IllegalStateException unsupported(ReflectiveOperationException cause) {
		return new IllegalStateException("This version of Reactor Netty is not supported. Set enabled=false under "
				+ "eventloops.integrations.reactor-http and eventloops.integrations.reactor-tcp", cause);
	}

}
