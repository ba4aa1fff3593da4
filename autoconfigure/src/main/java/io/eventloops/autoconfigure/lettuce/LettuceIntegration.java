package io.eventloops.autoconfigure.lettuce;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import io.eventloops.autoconfigure.internal.BootBeans;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.lettuce.internal.ClosableResolvers;
import io.eventloops.lettuce.internal.FlushBatching;
import io.eventloops.lettuce.internal.ManagedGroupProvider;
import io.eventloops.lettuce.internal.ReleasingTimer;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.netty.util.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Gives Boot's {@link ClientResources} the group, unless the application has made its own
 * arrangements for Lettuce's threads.
 */
final class LettuceIntegration implements Integration, AutoCloseable {

	private final ConfigurableListableBeanFactory beans;

	private final @Nullable Transport transport = ManagedGroupProvider.requiredTransport();

	private final List<ReleasingTimer> timers = new CopyOnWriteArrayList<>();

	private volatile boolean customized;

	private volatile @Nullable ManagedGroupProvider provider;

	LettuceIntegration(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public IntegrationKind kind() {
		return IntegrationKind.LETTUCE;
	}

	@Override
	public @Nullable Transport preferredTransport() {
		return this.transport;
	}

	@Override
	public void prepare(EventLoopGroupBuilder builder) {
		builder.threads(Math.max(DefaultClientResources.MIN_IO_THREADS, DefaultClientResources.DEFAULT_IO_THREADS))
			.threadFactory(new DefaultThreadFactory("lettuce"));
	}

	@Override
	public @Nullable String skipReason() {
		if (!BootBeans.include(this.beans, ClientResources.class)) {
			return (this.beans.getBeanNamesForType(ClientResources.class, true, false).length > 0)
					? "the application has its own ClientResources bean" : "Spring Boot has not configured Lettuce";
		}
		if (this.transport == null) {
			return "Lettuce uses a transport that is not part of Netty 4.2";
		}
		if (this.customized) {
			return "a ClientResourcesBuilderCustomizer sets an EventLoopGroupProvider, a ThreadFactoryProvider or the I/O thread pool size";
		}
		ManagedGroupProvider offered = this.provider;
		return (offered != null && isPassedOver(offered)) ? "no LettuceConnectionFactory uses Boot's ClientResources"
				: null;
	}

	void wire(ClientResources.Builder builder, ThreadSettingsMarker.Findings findings, ManagedEventLoopGroup group) {
		if (findings.ownThreads()) {
			this.customized = true;
			return;
		}
		requireMatchingTransport(group.settings());
		ClosableResolvers resolvers = new ClosableResolvers(findings.draft().addressResolverGroup());
		ManagedGroupProvider offered = new ManagedGroupProvider(group, resolvers::close);
		builder.eventLoopGroupProvider(offered)
			.addressResolverGroup(resolvers)
			.nettyCustomizer(new FlushBatching(findings.draft().nettyCustomizer()));
		if (!findings.ownTimer()) {
			ReleasingTimer timer = new ReleasingTimer();
			builder.timer(timer);
			this.timers.add(timer);
		}
		this.provider = offered;
	}

	/** Lettuce does not stop a timer that it was given. */
	@Override
	public void close() {
		this.timers.forEach(ReleasingTimer::stop);
	}

	private boolean isPassedOver(ManagedGroupProvider offered) {
		List<LettuceConnectionFactory> factories = Arrays
			.stream(this.beans.getBeanNamesForType(LettuceConnectionFactory.class, false, false))
			.map(this.beans::getSingleton)
			.filter(LettuceConnectionFactory.class::isInstance)
			.map(LettuceConnectionFactory.class::cast)
			.toList();
		return !offered.isUsed() && !factories.isEmpty()
				&& factories.stream()
					.flatMap((factory) -> factory.getClientConfiguration().getClientResources().stream())
					.noneMatch((resources) -> offered.equals(resources.eventLoopGroupProvider()));
	}

	private void requireMatchingTransport(GroupSettings group) {
		if (group.transport() == this.transport) {
			return;
		}
		String problem = "Lettuce opens " + this.transport + " channels here, which cannot run on the "
				+ group.transport() + " loops of group '" + group.name() + "'. ";
		String remedy = group.name().equals(GroupSettings.DEFAULT_NAME)
				? "Name a group other than the default one, which is always nio"
				: "Remove eventloops.groups." + group.name() + ".transport or set it to " + this.transport;
		String alternative = (group.transport() == Transport.NIO)
				? ", or make Lettuce use nio by starting the JVM with -Dio.lettuce.core.epoll=false"
						+ " -Dio.lettuce.core.kqueue=false -Dio.lettuce.core.iouring=false."
				: ".";
		throw new InvalidConfigurationPropertyValueException(kind().property("group"), group.name(),
				problem + remedy + alternative);
	}

}
