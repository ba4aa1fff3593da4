package io.eventloops.autoconfigure.lettuce;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

import io.eventloops.autoconfigure.IntegrationContract;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.lettuce.internal.ReleasingTimer;
import io.eventloops.loop.Transport;
import io.eventloops.testing.DnsServer;
import io.eventloops.testing.LoopbackCertificate;
import io.eventloops.testing.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.NettyCustomizer;
import io.lettuce.core.resource.Transports;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.resolver.ResolvedAddressTypes;
import io.netty.resolver.dns.DnsAddressResolverGroup;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.concurrent.DefaultThreadFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisReactiveAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.AbstractApplicationContextRunner;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.connection.RedisSocketConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.test.util.TestSocketUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class LettuceIntegrationTests extends IntegrationContract {

	private static final Duration TIMEOUT = Duration.ofSeconds(30);

	@TempDir
	static Path directory;

	private static RedisServer redis;

	@BeforeAll
	static void startRedis() throws IOException {
		redis = new RedisServer("--unixsocket", directory.resolve("redis").toString());
	}

	@AfterAll
	static void stopRedis() {
		if (redis != null) {
			redis.close();
		}
	}

	@Override
	protected IntegrationKind kind() {
		return IntegrationKind.LETTUCE;
	}

	@Override
	protected <R extends AbstractApplicationContextRunner<R, ?, ?>> R withLibrary(R runner) {
		return runner
			.withConfiguration(AutoConfigurations.of(EventLoopsLettuceAutoConfiguration.class,
					DataRedisAutoConfiguration.class, DataRedisReactiveAutoConfiguration.class))
			.withPropertyValues("spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + redis.port());
	}

	@Override
	protected void call(ApplicationContext context) {
		assertThat(context.getBean(StringRedisTemplate.class).opsForValue().increment(UUID.randomUUID().toString(), 7))
			.isEqualTo(7);
	}

	@Test
	void reactiveRepliesComeInOrderOnThreadsWhereBlockIsAllowed() {
		runner().run((context) -> {
			ReactiveStringRedisTemplate template = context.getBean(ReactiveStringRedisTemplate.class);
			List<Thread> threads = new CopyOnWriteArrayList<>();
			List<Long> counts = Flux.range(0, 100)
				.concatMap((unused) -> template.opsForValue().increment("reactive"))
				.doOnNext((unused) -> threads.add(Thread.currentThread()))
				.collectList()
				.block(TIMEOUT);
			assertThat(counts).hasSize(100).isSorted().endsWith(100L);
			assertThat(threads).anyMatch((thread) -> thread.getName().startsWith("eventloop-lettuce-"))
				.noneMatch(Schedulers::isNonBlockingThread);
		});
	}

	@Test
	void connectsOverTls() throws Exception {
		LoopbackCertificate tls = LoopbackCertificate.create();
		String port = String.valueOf(TestSocketUtils.findAvailableTcpPort());
		try (RedisServer secure = new RedisServer("--tls-port", port, "--tls-cert-file", tls.certificate().toString(),
				"--tls-key-file", tls.key().toString(), "--tls-ca-cert-file", tls.certificate().toString())) {
			runner().withPropertyValues(tls.asBundle("redis"))
				.withPropertyValues("spring.data.redis.ssl.bundle=redis", "spring.data.redis.port=" + port)
				.run((context) -> {
					assertCallsOn(context, "lettuce");
					ReactiveStringRedisTemplate template = context.getBean(ReactiveStringRedisTemplate.class);
					assertThat(Flux.range(0, 500)
						.flatMapSequential((unused) -> template.opsForValue().increment("burst"))
						.collectList()
						.block(TIMEOUT)).hasSize(500).doesNotHaveDuplicates().contains(500L);
				});
		}
	}

	@Test
	void resolvesAHostNameWithDnsChannelsOfLettucesChoice() {
		try (DnsServer dns = new DnsServer()) {
			withNameServer(dns).run((context) -> assertCallsOn(context, "lettuce"));
			assertThat(dns.questions()).containsOnly("redis.test.");
		}
	}

	@Test
	void connectsToAUnixDomainSocket() {
		assumeTrue(Transport.EPOLL.isAvailable(), "Lettuce needs a native transport for domain sockets");
		runner().withUserConfiguration(DomainSocket.class).run((context) -> assertCallsOn(context, "lettuce"));
	}

	@Test
	void shuttingDownAClientOrItsResourcesLeavesTheGroupRunning() {
		runner().run((context) -> {
			ClientResources resources = context.getBean(ClientResources.class);
			try (RedisClient client = RedisClient.create(resources, RedisURI.create("127.0.0.1", redis.port()))) {
				assertThat(client.connect().sync().ping()).isEqualTo("PONG");
			}
			resources.eventLoopGroupProvider().shutdown(0, 0, TimeUnit.SECONDS).sync();
			assertCallsOn(context, "lettuce");
			resources.shutdown().sync();
			assertThat(group(context).isShuttingDown()).isFalse();
		});
	}

	@Test
	void aBeanCanStillCallRedisWhileItIsDestroyed() {
		runner().withUserConfiguration(Farewell.class).run((context) -> {
			Farewell farewell = context.getBean(Farewell.class);
			context.close();
			assertThat(farewell.replies).containsExactly("PONG");
		});
	}

	@Test
	void theUsersNettyCustomizerStillRunsAndSeesFlushBatching() {
		List<String> seen = new CopyOnWriteArrayList<>();
		NettyCustomizer own = new NettyCustomizer() {

			@Override
			public void afterBootstrapInitialized(Bootstrap bootstrap) {
				seen.add("bootstrap");
			}

			@Override
			public void afterChannelInitialized(Channel channel) {
				seen.add(channel.pipeline().first().getClass().getName());
			}

		};
		customized((builder) -> builder.nettyCustomizer(own)).run((context) -> {
			assertCallsOn(context, "lettuce");
			assertThat(seen).containsExactly("bootstrap", FlushConsolidationHandler.class.getName());
		});
	}

	@Test
	void aCommandStillTimesOutAndTheTimerEndsWithTheContext() {
		List<Timer> timers = new ArrayList<>();
		runner().withPropertyValues("spring.data.redis.timeout=1s").run((context) -> {
			timers.add(context.getBean(ClientResources.class).timer());
			assertThat(timers.get(0)).isInstanceOf(ReleasingTimer.class);
			ReactiveStringRedisTemplate template = context.getBean(ReactiveStringRedisTemplate.class);
			assertThatExceptionOfType(QueryTimeoutException.class)
				.isThrownBy(() -> template.opsForList().leftPop("empty", Duration.ofSeconds(20)).block(TIMEOUT));
		});
		assertThatIllegalStateException()
			.isThrownBy(() -> timers.get(0).newTimeout(Timeout::cancel, 1, TimeUnit.SECONDS));
	}

	@Test
	void theUsersTimerIsTheOneUsed() {
		Timer own = new HashedWheelTimer();
		runner().withBean(ClientResourcesBuilderCustomizer.class, () -> (builder) -> builder.timer(own))
			.run((context) -> {
				assertCallsOn(context, "lettuce");
				assertThat(context.getBean(ClientResources.class).timer()).isSameAs(own);
			});
		own.stop();
	}

	@Test
	void backsOffForAPoolSizeEvenIfItIsTheDefaultOne() {
		customized((builder) -> builder.ioThreadPoolSize(DefaultClientResources.DEFAULT_IO_THREADS)).run((context) -> {
			assertCallsButIsSkipped(context, "I/O thread pool size");
			assertThat(context.getBean(ClientResources.class).ioThreadPoolSize())
				.isEqualTo(DefaultClientResources.DEFAULT_IO_THREADS);
		});
	}

	@Test
	void backsOffForAProviderAndLeavesItUsable() {
		DefaultEventLoopGroupProvider own = new DefaultEventLoopGroupProvider(1);
		customized((builder) -> builder.eventLoopGroupProvider(own)).run((context) -> {
			assertCallsButIsSkipped(context, "EventLoopGroupProvider");
			assertThat(context.getBean(ClientResources.class).eventLoopGroupProvider()).isSameAs(own);
		});
	}

	@Test
	void backsOffForAThreadFactoryProviderAndLeavesItEveryThread() {
		List<String> pools = new CopyOnWriteArrayList<>();
		customized((builder) -> builder.threadFactoryProvider((pool) -> {
			pools.add(pool);
			return new DefaultThreadFactory(pool, true);
		})).run((context) -> {
			assertCallsButIsSkipped(context, "ThreadFactoryProvider");
			ClientResources resources = context.getBean(ClientResources.class);
			assertThat(pools).anyMatch((pool) -> pool.endsWith("EventLoop"));
			assertThat(resources.timer()).isNotInstanceOf(ReleasingTimer.class);
			assertThat(resources.ioThreadPoolSize()).isEqualTo(DefaultClientResources.DEFAULT_IO_THREADS);
		});
	}

	@Test
	void stoppingTheContextClosesTheResolversSocketAndTheNextStartResolvesAgain() {
		try (DnsServer dns = new DnsServer()) {
			withNameServer(dns).run((context) -> {
				assertCallsOn(context, "lettuce");
				context.stop();
				await().until(() -> channels(context) == 0);
				context.start();
				assertCallsOn(context, "lettuce");
			});
		}
	}

	@Test
	void backsOffForOwnClientResourcesEvenUnderBootsNameAndWithTheCustomizers() {
		runner().withUserConfiguration(OwnResources.class).run((context) -> {
			assertCallsButIsSkipped(context, "its own ClientResources bean");
			assertThat(context.getBean(ClientResources.class).ioThreadPoolSize()).isEqualTo(5);
		});
	}

	@Test
	void aConnectionFactoryWithResourcesOfItsOwnIsNotReportedAsWired() {
		runner().withBean(LettuceConnectionFactory.class, () -> new LettuceConnectionFactory("127.0.0.1", redis.port()))
			.run((context) -> assertCallsButIsSkipped(context, "no LettuceConnectionFactory uses"));
	}

	@Test
	void isSkippedWithoutLettuce() {
		runner().withClassLoader(new FilteredClassLoader("io.lettuce"))
			.withBean(LettuceConnectionFactory.class, () -> new LettuceConnectionFactory("127.0.0.1", redis.port()))
			.run((context) -> assertThat(status(context).reason()).endsWith("is not on the class path"));
	}

	@Test
	void theDefaultGroupWorksUnlessLettuceNeedsAnotherTransport() {
		runner().withPropertyValues("eventloops.integrations.lettuce.group=default").run((context) -> {
			if (!Transport.EPOLL.isAvailable()) {
				assertCallsOn(context, "default");
				return;
			}
			assertThat(context).getFailure()
				.rootCause()
				.isInstanceOf(InvalidConfigurationPropertyValueException.class)
				.hasMessageContainingAll("eventloops.integrations.lettuce.group", "opens epoll channels",
						"other than the default", "-Dio.lettuce.core.epoll=false");
		});
	}

	@Test
	void aGroupOfAnotherTransportStopsStartUpAndNamesTheProperty() {
		assumeTrue(Transport.EPOLL.isAvailable(), "nio is the only transport");
		runner().withPropertyValues("eventloops.groups.lettuce.transport=nio")
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContaining("Remove eventloops.groups.lettuce.transport or set it to epoll"));
	}

	private ApplicationContextRunner withNameServer(DnsServer dns) {
		// Lettuce's default resolver, but for the server that it asks.
		DnsNameResolverBuilder resolver = new DnsNameResolverBuilder()
			.datagramChannelType(Transports.datagramChannelClass())
			.nameServerProvider(new SingletonDnsServerAddressStreamProvider(dns.address()))
			.localAddress(new InetSocketAddress(dns.address().getAddress(), 0))
			.resolvedAddressTypes(ResolvedAddressTypes.IPV4_ONLY)
			.queryTimeoutMillis(TIMEOUT.toMillis())
			.searchDomains(List.of());
		return customized((builder) -> builder.addressResolverGroup(new DnsAddressResolverGroup(resolver)))
			.withPropertyValues("spring.data.redis.host=redis.test");
	}

	private ApplicationContextRunner customized(ClientResourcesBuilderCustomizer customizer) {
		return runner().withBean(ClientResourcesBuilderCustomizer.class, () -> customizer);
	}

	@Configuration(proxyBeanMethods = false)
	static class DomainSocket {

		@Bean
		LettuceConnectionFactory connections(ClientResources resources) {
			return new LettuceConnectionFactory(new RedisSocketConfiguration(directory.resolve("redis").toString()),
					LettuceClientConfiguration.builder().clientResources(resources).build());
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnResources {

		@Bean(destroyMethod = "shutdown")
		ClientResources lettuceClientResources(ObjectProvider<ClientResourcesBuilderCustomizer> customizers) {
			ClientResources.Builder builder = ClientResources.builder().ioThreadPoolSize(5);
			customizers.orderedStream().forEach((customizer) -> customizer.customize(builder));
			return builder.build();
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Farewell implements DisposableBean {

		private final List<String> replies = new CopyOnWriteArrayList<>();

		private final ClientResources resources;

		Farewell(ClientResources resources) {
			this.resources = resources;
		}

		@Override
		public void destroy() {
			try (RedisClient client = RedisClient.create(this.resources, RedisURI.create("127.0.0.1", redis.port()))) {
				this.replies.add(client.connect().sync().ping());
			}
		}

	}

}
