package io.eventloops.autoconfigure.grpc;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.autoconfigure.IntegrationContract;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.Transport;
import io.eventloops.testing.LoopbackCertificate;
import io.grpc.BindableService;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.grpc.client.autoconfigure.GrpcClientAutoConfiguration;
import org.springframework.boot.grpc.server.autoconfigure.GrpcServerAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.AbstractApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.grpc.client.ChannelBuilderOptions;
import org.springframework.grpc.client.ClientInterceptorsConfigurer;
import org.springframework.grpc.client.GrpcChannelBuilderCustomizer;
import org.springframework.grpc.client.GrpcChannelFactory;
import org.springframework.grpc.client.NettyGrpcChannelFactory;
import org.springframework.grpc.server.ServerBuilderCustomizer;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class GrpcIntegrationTests extends IntegrationContract {

	/** Both ends of one connection. The listening channel is on the acceptor group. */
	private static final int SERVER_AND_CLIENT = 2;

	private static final Executor NEW_THREAD = (task) -> new Thread(task).start();

	@TempDir
	Path directory;

	private final EventLoopGroup own = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

	private List<String> address = List.of("spring.grpc.server.address=127.0.0.1", "spring.grpc.server.port=0");

	/** What the client asks for; a number is filled in with the server's port. */
	private String target = "127.0.0.1:%d";

	@AfterEach
	void endOwnGroup() {
		this.own.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
	}

	@Override
	protected IntegrationKind kind() {
		return IntegrationKind.GRPC;
	}

	@Override
	protected <R extends AbstractApplicationContextRunner<R, ?, ?>> R withLibrary(R runner) {
		return runner
			.withConfiguration(AutoConfigurations.of(EventLoopsGrpcAutoConfiguration.class,
					GrpcServerAutoConfiguration.class, GrpcClientAutoConfiguration.class))
			.withBean(BindableService.class, () -> new HealthStatusManager().getHealthService())
			.withPropertyValues(this.address.toArray(String[]::new));
	}

	@Override
	protected void call(ApplicationContext context) {
		check(connect(context));
	}

	@ParameterizedTest
	@EnumSource
	void serverAndClientRunOnAGroupOfAnyTransport(Transport transport) {
		assumeTrue(transport.isAvailable(), transport + " is not available");
		runner().withPropertyValues("eventloops.groups.grpc.transport=" + transport).run(this::assertBothSidesOnGroup);
	}

	@Test
	void theDefaultGroupCanBeSharedWhateverGrpcWouldChoose() {
		runner().withPropertyValues("eventloops.integrations.grpc.group=default")
			.run((context) -> assertCallsOn(context, "default"));
	}

	@Test
	void aHostNameIsResolved() {
		this.target = "dns:///localhost:%d";
		runner().run((context) -> assertCallsOn(context, "grpc"));
	}

	@Test
	void connectsOverTls() throws Exception {
		runner().withPropertyValues(LoopbackCertificate.create().asBundle("grpc"))
			.withPropertyValues("spring.grpc.server.ssl.bundle=grpc",
					"spring.grpc.client.channel.default.ssl.bundle=grpc")
			.run(this::assertBothSidesOnGroup);
	}

	@Test
	void aUnixAddressBehindAChannelNameRunsOnTheGroup() {
		String unix = listenOnDomainSocket();
		runner().withPropertyValues("spring.grpc.client.channel.local.target=" + unix)
			.run(this::assertBothSidesOnGroup);
	}

	@Test
	void aUnixAddressKeepsItsEpollLoopsIfTheGroupIsNio() {
		this.target = listenOnDomainSocket();
		runner().withPropertyValues("eventloops.groups.grpc.transport=nio")
			.run((context) -> assertCallsButIsSkipped(context, "a unix: address needs epoll"));
	}

	@Test
	void shuttingDownAChannelLeavesTheGroupRunning() {
		runner().run((context) -> {
			ManagedChannel channel = connect(context);
			check(channel);
			assertThat(channel.shutdownNow().awaitTermination(30, TimeUnit.SECONDS)).isTrue();
			assertBothSidesOnGroup(context);
		});
	}

	@Test
	void aCallInFlightFinishesWhileTheContextCloses() {
		runner().withBean(Gate.class).run((context) -> {
			Gate gate = context.getBean(Gate.class);
			GrpcServerLifecycle server = context.getBean(GrpcServerLifecycle.class);
			CompletableFuture<Void> call = CompletableFuture.runAsync(() -> call(context), NEW_THREAD);
			gate.reached.get(30, TimeUnit.SECONDS);
			CompletableFuture<Void> closing = CompletableFuture.runAsync(context::close, NEW_THREAD);
			await().until(() -> !server.isRunning());
			gate.opened.complete(null);
			call.join();
			closing.join();
		});
	}

	@Test
	void groupsFromTheUsersCustomizersWin() {
		runner().withBean(ServerOnOwnGroup.class, this.own)
			.withBean(ChannelsOnOwnGroup.class, this.own)
			.run((context) -> {
				assertThat(status(context).reason()).contains("gives the gRPC server its own");
				assertCallsButIsSkipped(context, "a customizer gives");
			});
	}

	@Test
	void theServerStaysOnTheGroupIfOnlyChannelsHaveTheirOwn() {
		runner().withBean(ChannelsOnOwnGroup.class, this.own).run(this::assertOnlyServerOnGroup);
	}

	@Test
	void theApplicationsOwnChannelFactoryIsLeftAloneEvenWithTheCustomizers() {
		runner().withUserConfiguration(OwnChannelFactory.class).run(this::assertOnlyServerOnGroup);
	}

	@Test
	void isSkippedIfTheOnlyFactoryIsTheApplications() {
		runner().withUserConfiguration(OwnChannelFactory.class)
			.withPropertyValues("spring.grpc.server.enabled=false")
			.run((context) -> assertThat(status(context).reason()).contains("its own GrpcServerFactory or"));
	}

	@Test
	void isSkippedIfBootRunsNeitherSide() {
		runner().withPropertyValues("spring.grpc.server.enabled=false", "spring.grpc.client.enabled=false")
			.run((context) -> assertThat(status(context).reason()).contains("no gRPC server or channel"));
	}

	@Test
	void isSkippedWithoutUnshadedNetty() {
		runner().withClassLoader(new FilteredClassLoader("io.grpc.netty"))
			.run((context) -> assertThat(status(context).reason()).contains("unshaded grpc-netty"));
	}

	private void assertBothSidesOnGroup(ApplicationContext context) {
		assertCallsOn(context, "grpc");
		await().until(() -> channels(context) == SERVER_AND_CLIENT);
	}

	private void assertOnlyServerOnGroup(ApplicationContext context) {
		call(context);
		assertThat(status(context)).isEqualTo(IntegrationStatus.wired("grpc"));
		assertThat(channels(context)).isEqualTo(SERVER_AND_CLIENT - 1);
	}

	private String listenOnDomainSocket() {
		assumeTrue(Transport.EPOLL.isAvailable(), "Spring gRPC needs epoll for domain sockets");
		Path socket = this.directory.resolve("grpc");
		this.address = List.of("spring.grpc.server.netty.domain-socket-path=" + socket);
		this.target = "local";
		return "unix:" + socket;
	}

	private ManagedChannel connect(ApplicationContext context) {
		int port = context.getBean(GrpcServerLifecycle.class).getPort();
		// For a domain socket, which has no port, Spring gRPC ignores the credentials and
		// expects TLS.
		ChannelBuilderOptions options = (port > 0) ? ChannelBuilderOptions.defaults() : ChannelBuilderOptions.defaults()
			.<NettyChannelBuilder>withCustomizer((name, builder) -> builder.usePlaintext());
		return context.getBean(GrpcChannelFactory.class).createChannel(this.target.formatted(port), options);
	}

	private static void check(ManagedChannel channel) {
		assertThat(HealthGrpc.newBlockingStub(channel)
			.withDeadlineAfter(30, TimeUnit.SECONDS)
			.check(HealthCheckRequest.getDefaultInstance())
			.getStatus()).isEqualTo(ServingStatus.SERVING);
	}

	/** Holds calls on the server. */
	static class Gate implements ServerBuilderCustomizer<NettyServerBuilder>, ServerInterceptor {

		final CompletableFuture<Void> reached = new CompletableFuture<>();

		final CompletableFuture<Void> opened = new CompletableFuture<>();

		@Override
		public void customize(NettyServerBuilder builder) {
			builder.intercept(this);
		}

		@Override
		public <Q, A> ServerCall.Listener<Q> interceptCall(ServerCall<Q, A> call, Metadata headers,
				ServerCallHandler<Q, A> next) {
			this.reached.complete(null);
			this.opened.join();
			return next.startCall(call, headers);
		}

	}

	record ServerOnOwnGroup(EventLoopGroup group) implements ServerBuilderCustomizer<NettyServerBuilder> {

		@Override
		public void customize(NettyServerBuilder builder) {
			builder.bossEventLoopGroup(this.group)
				.workerEventLoopGroup(this.group)
				.channelType(NioServerSocketChannel.class);
		}

	}

	record ChannelsOnOwnGroup(EventLoopGroup group) implements GrpcChannelBuilderCustomizer<NettyChannelBuilder> {

		@Override
		public void customize(String name, NettyChannelBuilder builder) {
			builder.eventLoopGroup(this.group).channelType(NioSocketChannel.class, InetSocketAddress.class);
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnChannelFactory {

		@Bean
		NettyGrpcChannelFactory nettyGrpcChannelFactory(
				List<GrpcChannelBuilderCustomizer<NettyChannelBuilder>> customizers,
				ClientInterceptorsConfigurer interceptors) {
			return new NettyGrpcChannelFactory(customizers, interceptors);
		}

	}

}
