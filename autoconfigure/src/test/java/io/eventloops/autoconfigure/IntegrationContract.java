package io.eventloops.autoconfigure;

import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.autoconfigure.monitoring.EventLoopsEndpointAutoConfiguration;
import io.eventloops.autoconfigure.reactor.ReactorHttpAutoConfiguration;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.HeldLoop;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration;
import org.springframework.boot.test.context.runner.AbstractApplicationContextRunner;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.context.runner.ReactiveWebApplicationContextRunner;
import org.springframework.boot.web.server.reactive.context.AnnotationConfigReactiveWebServerApplicationContext;
import org.springframework.context.ApplicationContext;
import org.springframework.http.server.reactive.HttpHandler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/**
 * What holds for every library whose blocking client runs on a group of its own.
 */
@Tag("integration")
public abstract class IntegrationContract {

	protected abstract IntegrationKind kind();

	/** Adds the library, configured for a server on loopback. */
	protected abstract <R extends AbstractApplicationContextRunner<R, ?, ?>> R withLibrary(R runner);

	/** Makes a blocking call and checks its answer. */
	protected abstract void call(ApplicationContext context);

	protected String stockThreadName() {
		return kind().toString();
	}

	protected Transport stockTransport() {
		return Transport.EPOLL.isAvailable() ? Transport.EPOLL : Transport.NIO;
	}

	protected final ApplicationContextRunner runner() {
		return configure(new ApplicationContextRunner());
	}

	private <R extends AbstractApplicationContextRunner<R, ?, ?>> R configure(R runner) {
		return withLibrary(runner
			.withConfiguration(AutoConfigurations.of(EventLoopsAutoConfiguration.class,
					EventLoopsEndpointAutoConfiguration.class, SslAutoConfiguration.class))
			.withPropertyValues("management.endpoints.web.exposure.include=eventloops"));
	}

	@Test
	void runsOnItsOwnGroupWithTheStockTransportAndStartsNoLoops() {
		Set<Thread> before = Thread.getAllStackTraces().keySet();
		runner().withPropertyValues("eventloops.groups." + kind() + ".threads=3").run((context) -> {
			assertCallsOn(context, kind().toString());
			assertThat(group(context).settings().threads()).isEqualTo(3);
			assertThat(group(context).settings().transport()).isEqualTo(stockTransport());
			List<String> older = before.stream().map(Thread::getName).toList();
			// A group of an earlier test starts its idle loops for a moment when it ends.
			await().untilAsserted(() -> assertThat(context.getBean(EventLoopsEndpoint.class).eventLoops().unmanaged())
				.isSubsetOf(older));
		});
	}

	@Test
	void runsOnTheGroupThatTheUserNames() {
		runner().withPropertyValues("eventloops.groups.clients.threads=1", kind().property("group") + "=clients")
			.run((context) -> assertCallsOn(context, "clients"));
	}

	@Test
	void aBlockingCallFromTheOnlyLoopOfAServerCompletes() {
		runner().withPropertyValues("eventloops.threads=1").run((context) -> {
			ChannelInitializer<Channel> handler = new ChannelInitializer<>() {

				@Override
				protected void initChannel(Channel channel) {
					call(context);
					channel.writeAndFlush(Unpooled.copiedBuffer("called", StandardCharsets.UTF_8))
						.addListener(ChannelFutureListener.CLOSE);
				}

			};
			try (EchoServer server = new EchoServer(context.getBean(GroupRegistry.class).group("default"),
					NioServerSocketChannel.class, handler); Socket socket = server.connect()) {
				assertThat(socket.getInputStream()).hasContent("called");
			}
		});
	}

	@Test
	void aBlockingCallFromAWebFluxHandlerCompletes() {
		AtomicReference<ApplicationContext> running = new AtomicReference<>();
		HttpHandler handler = (request, response) -> {
			call(running.get());
			response.getHeaders().set("Thread", Thread.currentThread().getName());
			return response.setComplete();
		};
		configure(new ReactiveWebApplicationContextRunner(AnnotationConfigReactiveWebServerApplicationContext::new))
			.withConfiguration(AutoConfigurations.of(NettyReactiveWebServerAutoConfiguration.class,
					ReactorHttpAutoConfiguration.class))
			.withPropertyValues("server.address=127.0.0.1", "server.port=0", "eventloops.threads=1")
			.withBean(HttpHandler.class, () -> handler)
			.run((context) -> {
				running.set(context);
				int port = context
					.getSourceApplicationContext(AnnotationConfigReactiveWebServerApplicationContext.class)
					.getWebServer()
					.getPort();
				URLConnection request = URI.create("http://127.0.0.1:" + port).toURL().openConnection(Proxy.NO_PROXY);
				request.setReadTimeout(30_000);
				assertThat(request.getHeaderField("Thread")).isEqualTo("eventloop-reactor-http-0");
			});
	}

	@Test
	void aCallGetsIntoAFullQueue() {
		runner().withPropertyValues("eventloops.threads=1", "eventloops.pending-tasks.max=8").run((context) -> {
			call(context);
			LoopMonitor loop = group(context).monitors().get(0);
			CompletableFuture<Void> call;
			try (HeldLoop held = HeldLoop.hold(group(context))) {
				assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> {
					for (int i = 0; i <= 8; i++) {
						group(context).execute(() -> {
						});
					}
				});
				long before = loop.snapshot().tasks().overLimit();
				call = CompletableFuture.runAsync(() -> call(context));
				await().until(() -> loop.snapshot().tasks().overLimit() > before);
			}
			call.join();
			assertThat(loop.snapshot().tasks().rejected()).isOne();
		});
	}

	@Test
	void worksAfterPauseAndRestartAndAfterStopAndStart() {
		runner().run((context) -> {
			call(context);
			context.pause();
			context.restart();
			assertCallsOn(context, kind().toString());
			context.stop();
			assertThat(group(context).isShuttingDown()).isFalse();
			context.start();
			assertCallsOn(context, kind().toString());
		});
	}

	@Test
	void closingEitherOfTwoContextsEndsItsGroupAndLeavesTheOtherCalling() {
		runner().run((first) -> {
			call(first);
			runner().run(this::call);
			assertCallsOn(first, kind().toString());
			runner().run((second) -> {
				call(second);
				ManagedEventLoopGroup closed = group(first);
				first.close();
				assertThat(closed.isTerminated()).isTrue();
				assertCallsOn(second, kind().toString());
			});
		});
	}

	@Test
	void switchedOffItWorksAsBefore() {
		runner().withPropertyValues(kind().property("enabled") + "=false")
			.run((context) -> assertCallsButIsSkipped(context, kind().property("enabled") + " is false"));
	}

	@Test
	void whileOnlyObservingItKeepsItsOwnLoopsAndThoseAreWatched() {
		runner().withPropertyValues("eventloops.observe-only=true").run((context) -> {
			assertCallsButIsSkipped(context, "eventloops.observe-only is true");
			assertThat(context.getBean(GroupRegistry.class).all()).singleElement()
				.isSameAs(context.getBean(EventLoopGroup.class));
			await().untilAsserted(() -> assertThat(context.getBean(EventLoopsEndpoint.class).eventLoops().unmanaged())
				.anyMatch((name) -> name.startsWith(stockThreadName())));
		});
	}

	@Test
	void aChildContextLeavesItOnItsParentsGroup() {
		runner().run((parent) -> {
			runner().withParent(parent).run((child) -> {
				assertCallsOn(child, kind().toString());
				assertThat(group(child)).isSameAs(group(parent));
			});
			assertCallsOn(parent, kind().toString());
		});
	}

	protected final void assertCallsOn(ApplicationContext context, String group) {
		call(context);
		assertThat(status(context)).isEqualTo(IntegrationStatus.wired(group));
		assertThat(channels(context)).isPositive();
	}

	protected final void assertCallsButIsSkipped(ApplicationContext context, String reason) {
		call(context);
		assertThat(status(context).reason()).contains(reason);
		assertThat(channels(context)).isZero();
	}

	protected final IntegrationStatus status(ApplicationContext context) {
		return context.getBean(EventLoopsEndpoint.class).eventLoops().integrations().get(kind().toString());
	}

	protected final ManagedEventLoopGroup group(ApplicationContext context) {
		return context.getBean(GroupRegistry.class).groupFor(kind());
	}

	/** Counts the channels on the library's group, if it has one. */
	protected final int channels(ApplicationContext context) {
		ManagedEventLoopGroup group = group(context);
		return (group != null) ? group.monitors().stream().mapToInt((loop) -> loop.snapshot().channels()).sum() : 0;
	}

}
