package io.eventloops.stock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import com.mongodb.reactivestreams.client.MongoClient;
import com.mongodb.reactivestreams.client.MongoCollection;
import io.grpc.Attributes;
import io.grpc.BindableService;
import io.grpc.ClientTransportFilter;
import io.grpc.ManagedChannel;
import io.grpc.ServerTransportFilter;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import org.bson.Document;
import reactor.core.publisher.Mono;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.grpc.client.GrpcChannelBuilderCustomizer;
import org.springframework.grpc.client.GrpcChannelFactory;
import org.springframework.grpc.server.ServerBuilderCustomizer;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;

import static io.eventloops.stock.Observations.observe;
import static io.eventloops.stock.Observations.observeFailure;
import static org.awaitility.Awaitility.await;

/**
 * Calls Redis, gRPC and MongoDB through Boot's clients.
 */
@EnableAutoConfiguration
final class LibraryScenario {

	/** The loops that the libraries called back on, by their role. */
	private static final Map<String, CurrentLoop> loops = new ConcurrentHashMap<>();

	public static void main(String[] args) throws Exception {
		SpringApplicationBuilder application = new SpringApplicationBuilder(LibraryScenario.class)
			.web(WebApplicationType.NONE)
			.properties("spring.data.redis.host=127.0.0.1", "spring.grpc.server.address=127.0.0.1",
					"spring.grpc.server.port=0", "spring.grpc.server.health.enabled=false");
		try (ConfigurableApplicationContext context = application.run(args)) {
			callRedis(context, "");
			callGrpc(context, "");
			context.stop();
			// gRPC ends its own loops a second after their last user.
			await().atMost(Duration.ofSeconds(30)).until(LibraryScenario::pollDescriptors, List::isEmpty);
			context.start();
			callRedis(context, "restarted ");
			callGrpc(context, "restarted ");
		}
		// Apart, as its loops stay open in a stopped context.
		try (ConfigurableApplicationContext context = new SpringApplicationBuilder(WithMongo.class)
			.web(WebApplicationType.NONE)
			.properties("spring.grpc.server.enabled=false", "spring.mongodb.uri=mongodb://127.0.0.1:${mongo.port}")
			.run(args)) {
			callMongo(context);
		}
		loops.forEach((role, loop) -> {
			observe(role + " loop", loop.requireGroup(role.replaceAll(" .*", "")).traits());
			observe(role + " loops", loop.groupSize());
		});
		observe("roles", new TreeSet<>(loops.keySet()));
	}

	private static void callRedis(ApplicationContext context, String prefix) {
		StringRedisTemplate redis = context.getBean(StringRedisTemplate.class);
		String key = UUID.randomUUID().toString();
		observe(prefix + "redis answer", redis.opsForValue().increment(key, 7));
		observeFailure(prefix + "redis error", () -> redis.opsForList().leftPop(key));
		observe(prefix + "redis pool size", context.getBean(ClientResources.class).ioThreadPoolSize());
	}

	private static void callGrpc(ApplicationContext context, String prefix) throws InterruptedException {
		ManagedChannel channel = context.getBean(GrpcChannelFactory.class)
			.createChannel("127.0.0.1:" + context.getBean(GrpcServerLifecycle.class).getPort());
		HealthGrpc.HealthBlockingStub health = HealthGrpc.newBlockingStub(channel)
			.withDeadlineAfter(60, TimeUnit.SECONDS);
		observe(prefix + "grpc answer", health.check(HealthCheckRequest.getDefaultInstance()).getStatus());
		observeFailure(prefix + "grpc error",
				() -> health.check(HealthCheckRequest.newBuilder().setService("absent").build()));
		observe(prefix + "grpc channel ends", channel.shutdown().awaitTermination(60, TimeUnit.SECONDS));
	}

	private static void callMongo(ApplicationContext context) {
		MongoCollection<Document> collection = context.getBean(MongoClient.class)
			.getDatabase("test")
			.getCollection(UUID.randomUUID().toString());
		Document document = new Document("_id", 1).append("text", "x".repeat(200_000));
		// The subscriber is there before the request leaves, so the answer reaches it on
		// a loop.
		Mono.from(collection.insertOne(document)).doOnNext((unused) -> loops.put("mongodb", CurrentLoop.get())).block();
		observe("mongodb answer", document.equals(Mono.from(collection.find().first()).block()));
		observe("mongodb error",
				Mono.from(collection.insertOne(document))
					.then(Mono.<String>empty())
					.onErrorResume((ex) -> Mono.just(ex.getClass().getName()))
					.block());
	}

	private static List<String> pollDescriptors() throws IOException {
		List<String> found = new ArrayList<>();
		try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
			for (Path descriptor : descriptors.toList()) {
				try {
					found.add(Files.readSymbolicLink(descriptor).toString());
				}
				catch (NoSuchFileException ex) {
					// Closed meanwhile.
				}
			}
		}
		return found.stream()
			.filter((target) -> target.matches("anon_inode:.*(eventpoll|eventfd|timerfd|io_uring).*"))
			.toList();
	}

	@Bean
	BindableService health() {
		return new HealthStatusManager().getHealthService();
	}

	@Bean
	ClientResourcesBuilderCustomizer lettuceLoop() {
		return (builder) -> builder.nettyCustomizer(new NettyCustomizer() {

			@Override
			public void afterChannelInitialized(Channel channel) {
				loops.put("lettuce", CurrentLoop.get());
			}

		});
	}

	@Bean
	GrpcServerLoops grpcServerLoops() {
		return new GrpcServerLoops();
	}

	@Bean
	GrpcClientLoop grpcClientLoop() {
		return new GrpcClientLoop();
	}

	static class GrpcServerLoops extends ServerTransportFilter implements ServerBuilderCustomizer<NettyServerBuilder> {

		@Override
		public void customize(NettyServerBuilder builder) {
			builder.addTransportFilter(this)
				.withOption(ChannelOption.RECVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator() {

					@Override
					@SuppressWarnings("deprecation")
					public Handle newHandle() {
						loops.put("grpc-acceptor", CurrentLoop.get());
						return super.newHandle();
					}

				});
		}

		@Override
		public Attributes transportReady(Attributes attributes) {
			loops.put("grpc server", CurrentLoop.get());
			return attributes;
		}

	}

	static class GrpcClientLoop extends ClientTransportFilter
			implements GrpcChannelBuilderCustomizer<NettyChannelBuilder> {

		@Override
		public void customize(String name, NettyChannelBuilder builder) {
			builder.addTransportFilter(this);
		}

		@Override
		public Attributes transportReady(Attributes attributes) {
			loops.put("grpc client", CurrentLoop.get());
			return attributes;
		}

	}

	@EnableAutoConfiguration
	static class WithMongo {

	}

}
