package io.eventloops.autoconfigure.grpc;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import io.eventloops.autoconfigure.internal.BootBeans;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.NettyDefaults;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.grpc.internal.GrpcLoops;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.netty.util.NettyRuntime;
import io.netty.util.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.grpc.client.GrpcChannelFactory;
import org.springframework.grpc.client.NettyGrpcChannelFactory;
import org.springframework.grpc.server.GrpcServerFactory;
import org.springframework.grpc.server.NettyGrpcServerFactory;

/**
 * Decides which of gRPC's two sides run on the group: those whose factory is Boot's own
 * for unshaded Netty.
 */
final class GrpcIntegration implements Integration {

	private final ConfigurableListableBeanFactory beans;

	private @Nullable GrpcLoops loops;

	GrpcIntegration(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public IntegrationKind kind() {
		return IntegrationKind.GRPC;
	}

	/** As gRPC chooses. It sets {@code TCP_USER_TIMEOUT} on epoll channels only. */
	@Override
	public @Nullable Transport preferredTransport() {
		return Transport.EPOLL.isAvailable() ? Transport.EPOLL : null;
	}

	/** gRPC's own choice is package-private, so it cannot be asked for. */
	@Override
	public void prepare(EventLoopGroupBuilder builder) {
		boolean sized = System.getProperty(NettyDefaults.THREADS_PROPERTY) != null;
		builder.threads(sized ? NettyDefaults.threads() : NettyRuntime.availableProcessors())
			.threadFactory(new DefaultThreadFactory("grpc"));
	}

	@Override
	public int acceptorThreads() {
		return BootBeans.include(this.beans, NettyGrpcServerFactory.class) ? 1 : 0;
	}

	@Override
	public synchronized @Nullable String skipReason() {
		if (BootBeans.include(this.beans, NettyGrpcServerFactory.class)
				|| BootBeans.include(this.beans, NettyGrpcChannelFactory.class)) {
			return (this.loops != null) ? this.loops.bypassReason() : null;
		}
		List<String> factories = Stream.of(GrpcServerFactory.class, GrpcChannelFactory.class)
			.flatMap((type) -> Stream.of(this.beans.getBeanNamesForType(type, true, false)))
			.map((name) -> this.beans.getType(name, false))
			.filter(Objects::nonNull)
			.map(Class::getSimpleName)
			.filter((type) -> !type.startsWith("InProcess") && !type.startsWith("Composite"))
			.toList();
		if (factories.isEmpty()) {
			return "Spring Boot has configured no gRPC server or channel on Netty";
		}
		return factories.stream().anyMatch((type) -> type.startsWith("Shaded"))
				? "gRPC runs on grpc-netty-shaded, whose copy of Netty cannot use these loops"
				: "the application has its own GrpcServerFactory or GrpcChannelFactory bean";
	}

	/** The adapter for one side, or {@code null} if that side is left alone. */
	synchronized @Nullable GrpcLoops loopsFor(Class<?> factory, GroupRegistry groups) {
		ManagedEventLoopGroup group = groups.groupFor(kind());
		if (group == null || !BootBeans.include(this.beans, factory)) {
			return null;
		}
		if (this.loops == null) {
			this.loops = new GrpcLoops(group, Objects.requireNonNullElse(groups.acceptorFor(kind()), group));
		}
		return this.loops;
	}

}
