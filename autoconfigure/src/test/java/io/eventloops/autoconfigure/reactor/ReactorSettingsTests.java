package io.eventloops.autoconfigure.reactor;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.loop.GroupSettings;
import io.eventloops.testing.LogCapture;
import io.netty.channel.EventLoopGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpResources;

import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.http.client.autoconfigure.reactive.ReactiveHttpClientAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.web.reactive.function.client.WebClient;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static io.eventloops.autoconfigure.reactor.WebApplication.fetch;
import static io.eventloops.autoconfigure.reactor.WebApplication.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * What the application has configured for Reactor Netty is kept.
 */
@ExtendWith(FreshReactor.class)
class ReactorSettingsTests {

	private static final String QUIET_PERIOD = "spring.reactor.netty.shutdown-quiet-period=70ms";

	@Test
	void reactorsSettingsApplyWhereOursAreSilent() {
		try (WebApplication app = WebApplication.start(QUIET_PERIOD, "eventloops.groups.reactor-tcp.threads=3",
				"eventloops.groups.reactor-tcp.shutdown.quiet-period=1ms",
				"eventloops.groups.plain.chooser=round-robin")) {
			GroupSettings silent = app.groups().group("reactor-http").settings();
			GroupSettings explicit = app.groups().group("reactor-tcp").settings();
			assertThat(silent.threads()).isEqualTo(LoopResources.DEFAULT_IO_WORKER_COUNT);
			assertThat(silent.shutdown().quietPeriod()).hasMillis(70);
			assertThat(explicit.threads()).isEqualTo(3);
			assertThat(explicit.shutdown().quietPeriod()).hasMillis(1);
			assertThat(app.groups().group("plain").settings().shutdown().quietPeriod()).isZero();
		}
	}

	@Test
	void turnedOffTheIntegrationLeavesReactorItsLoopsAndTheEndpointListsThem() {
		try (WebApplication app = WebApplication.start(QUIET_PERIOD,
				"eventloops.integrations.reactor-http.enabled=false")) {
			String thread = app.get("/thread");
			assertThat(thread).startsWith("reactor-http-");
			assertThat(app.bean(EventLoopsEndpoint.class).eventLoops().unmanaged()).contains(thread);
		}
	}

	@Test
	void itBacksOffForAResourceFactoryOfTheApplication() {
		try (WebApplication app = WebApplication.start(
				(beans) -> beans.registerBean("own", ReactorResourceFactory.class, ReactorSettingsTests::ownFactory))) {
			assertThat(app.get("/thread")).startsWith("webflux-http-");
			assertThat(app.status("reactor-http").reason()).contains("ReactorResourceFactory");
		}
	}

	@Test
	void itBacksOffForAResourceFactoryOfAnotherStarter() {
		try (WebApplication app = WebApplication.start(WithAnotherStarter.class)) {
			assertThat(app.get("/thread")).startsWith("webflux-http-");
		}
	}

	@Test
	void itBacksOffForLoopsThatWereSetBeforeTheStart() {
		HttpResources.set(LoopResources.create("own-http", 1, true));
		TcpResources.set(LoopResources.create("own-tcp", 1, true));
		try (WebApplication app = WebApplication.start(QUIET_PERIOD)) {
			assertThat(app.get("/thread")).startsWith("own-http-");
			assertThat(app.status("reactor-http").reason()).contains("HttpResources");
			assertThat(app.status("reactor-tcp").reason()).contains("TcpResources");
			assertThat(TcpResources.get().onClient(true).submit(Routes::thread)).succeedsWithin(PATIENCE)
				.asString()
				.startsWith("own-tcp-");
		}
	}

	@Test
	void itBacksOffForLoopsThatABeanSets() {
		try (WebApplication app = WebApplication.start((beans) -> beans.registerBean(InitializingBean.class,
				() -> () -> HttpResources.set(LoopResources.create("own-http", 1, true))), QUIET_PERIOD)) {
			assertThat(app.get("/thread")).startsWith("own-http-");
			assertThat(app.status("reactor-http").reason()).contains("HttpResources");
		}
	}

	@Test
	void aPoolThatWasSetBeforeTheStartIsKeptEvenIfItLooksLikeReactors() {
		ConnectionProvider own = ConnectionProvider.builder("http").maxConnections(500).build();
		HttpResources.set(own);
		try (LogCapture log = new LogCapture(); WebApplication app = WebApplication.start()) {
			assertThat(own.isDisposed()).as("has no entry").isTrue();
			assertThat(threadOf(WebClient.create(), app.url("/thread"))).startsWith("eventloop-reactor-http-");
			assertThat(own.isDisposed()).as("has no entry").isFalse();
			assertThat(log.containing("LoopResources")).isEmpty();
		}
	}

	@Test
	void sheddingGetsAnAcceptorOfItsOwn() {
		try (WebApplication app = WebApplication.start("eventloops.shedding.enabled=true")) {
			assertThat(app.get("/thread")).matches("eventloop-reactor-http-\\d+");
			assertThat(app.groups().group("reactor-http-acceptor").monitors()).singleElement()
				.matches((loop) -> loop.thread() != null);
		}
	}

	@Test
	void aContextHasNoResourceFactoryWhereBootDeclaresNone() {
		new ApplicationContextRunner()
			.withConfiguration(
					AutoConfigurations.of(EventLoopsAutoConfiguration.class, ReactorHttpAutoConfiguration.class))
			.run((context) -> {
				assertThat(context).doesNotHaveBean(ReactorResourceFactory.class);
				assertThat(HttpResources.get().onClient(true).submit(Routes::thread).get())
					.startsWith("eventloop-reactor-http-");
			});
	}

	@Test
	void whatRanOnReactorsLoopsBeforeTheStartKeepsRunning() {
		EventLoopGroup http = HttpResources.get().onServer(true);
		EventLoopGroup tcp = TcpResources.get().onServer(true);
		DisposableServer early = HttpServer.create()
			.host("127.0.0.1")
			.handle((request, response) -> response.sendString(Mono.just(Routes.thread())))
			.bindNow();
		try (WebApplication app = WebApplication.start()) {
			String url = "http://127.0.0.1:" + early.port();
			assertThat(threadOf(WebClient.create(), url)).startsWith("eventloop-reactor-http-");
			String thread = fetch(url);
			assertThat(app.bean(EventLoopsEndpoint.class).eventLoops().unmanaged()).contains(thread);
			assertThat(app.status("reactor-tcp")).isEqualTo(IntegrationStatus.wired("reactor-tcp"));
			assertThat(List.of(http, tcp)).noneMatch(EventLoopGroup::isShuttingDown);
		}
		finally {
			http.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
			tcp.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
		}
	}

	@Test
	void withGlobalResourcesOffAsInBootsTestsTheGroupIsStillUsed() {
		try (WebApplication app = WebApplication
			.start((beans) -> beans.getBeanFactory().addBeanPostProcessor(new BeanPostProcessor() {
				@Override
				public Object postProcessBeforeInitialization(Object bean, String name) {
					if (bean instanceof ReactorResourceFactory factory) {
						factory.setUseGlobalResources(false);
					}
					return bean;
				}
			}))) {
			app.context().stop();
			app.context().start();
			assertThat(app.bean(ReactorResourceFactory.class).getConnectionProvider().name()).isEqualTo("webflux");
			assertThat(app.get("/call/built?url=" + app.url("/thread"))).matches("(eventloop-reactor-http-\\d+) \\1");
		}
	}

	private static ReactorResourceFactory ownFactory() {
		ReactorResourceFactory own = new ReactorResourceFactory();
		own.setUseGlobalResources(false);
		own.setShutdownQuietPeriod(Duration.ZERO);
		return own;
	}

	@ImportAutoConfiguration(AnotherStarter.class)
	static class WithAnotherStarter {

	}

	@AutoConfiguration(
			before = { NettyReactiveWebServerAutoConfiguration.class, ReactiveHttpClientAutoConfiguration.class })
	static class AnotherStarter {

		@Bean
		@ConditionalOnMissingBean
		ReactorResourceFactory startersFactory() {
			return ownFactory();
		}

	}

}
