package io.eventloops.stock;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import org.redisson.Redisson;
import org.redisson.api.RBlockingQueue;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsAsyncClient;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.util.StringUtils;

import static io.eventloops.stock.Observations.observe;
import static io.eventloops.stock.Observations.observeFailure;

/**
 * Uses the library that the property {@code library} names: as its own manual says on
 * stock, and by this manual's recipe with the starter. The size of the group is the
 * user's choice there, and is not compared.
 */
final class RecipeScenario {

	private static final String LIBRARY = System.getProperty("library");

	private static final int PORT = Integer.getInteger("library.port");

	private static final CompletableFuture<CurrentLoop> loop = new CompletableFuture<>();

	private RecipeScenario() {
	}

	public static void main(String[] args) throws Exception {
		String configuration = CurrentLoop.WITH_STARTER
				? "io.eventloops.recipes." + StringUtils.capitalize(LIBRARY) + "Recipe" : Stock.class.getName();
		try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Application.class,
				Class.forName(configuration))
			.web(WebApplicationType.NONE)
			.lazyInitialization(true)
			.properties("eventloops.groups." + LIBRARY + ".threads=2")
			.run(args)) {
			// Twice, as a client that ends must leave the group usable.
			for (String round : List.of("first ", "second ")) {
				switch (LIBRARY) {
					case "redisson" -> useRedisson(context, round);
					case "aws" -> useAws(context, round);
					default -> useRabbit(context, round);
				}
			}
			observe("loop", loop.get(60, TimeUnit.SECONDS).requireGroup(LIBRARY).traits());
		}
	}

	private static void useRedisson(ConfigurableApplicationContext context, String round) throws Exception {
		RedissonClient redisson = context.getBean(RedissonClient.class);
		RBlockingQueue<String> queue = redisson.getBlockingQueue(UUID.randomUUID().toString());
		// The answer cannot come before the callback is attached.
		CompletableFuture<Integer> callFromLoop = queue.takeAsync().toCompletableFuture().thenApply((taken) -> {
			observe(round + "answer", taken);
			loop.complete(CurrentLoop.get());
			return queue.size();
		});
		queue.add("hello");
		observeFailure(round + "synchronous call from a loop", () -> callFromLoop.get(60, TimeUnit.SECONDS));
		Redisson.create(context.getBean(Config.class)).shutdown();
	}

	private static void useAws(ApplicationContext context, String round) {
		ExecutionInterceptor witness = new ExecutionInterceptor() {

			@Override
			public void afterTransmission(Context.AfterTransmission response, ExecutionAttributes attributes) {
				loop.complete(CurrentLoop.get());
			}

		};
		try (SqsAsyncClient sqs = SqsAsyncClient.builder()
			.httpClient(context.getBean(SdkAsyncHttpClient.class))
			.endpointOverride(URI.create("http://127.0.0.1:" + PORT))
			.region(Region.US_EAST_1)
			.credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
			.overrideConfiguration((overrides) -> overrides.addExecutionInterceptor(witness))
			.build()) {
			observe(round + "answer", sqs.listQueues().join().queueUrls());
			observeFailure(round + "error", () -> sqs.getQueueUrl((request) -> request.queueName("absent")).join());
		}
	}

	private static void useRabbit(ApplicationContext context, String round) throws Exception {
		ConnectionFactory factory = context.getBean(ConnectionFactory.class);
		factory.setHost("127.0.0.1");
		factory.setPort(PORT);
		factory.netty().channelCustomizer((channel) -> loop.complete(CurrentLoop.get()));
		try (Connection connection = factory.newConnection()) {
			var channel = connection.createChannel();
			String queue = channel.queueDeclare().getQueue();
			BlockingQueue<Integer> sizes = new LinkedBlockingQueue<>();
			channel.basicConsume(queue, true, (tag, message) -> sizes.add(message.getBody().length), (tag) -> {
			});
			for (int size : List.of(1, 1_000_000, 2)) {
				channel.basicPublish("", queue, null, new byte[size]);
			}
			for (int i = 0; i < 3; i++) {
				observe(round + "size of message " + i, Objects.requireNonNull(sizes.poll(60, TimeUnit.SECONDS)));
			}
			observeFailure(round + "error", () -> channel.queueDeclarePassive("absent"));
		}
	}

	@EnableAutoConfiguration
	static class Application {

		@Bean
		Config redissonConfig() {
			Config config = new Config();
			config.useSingleServer()
				.setAddress("redis://127.0.0.1:" + PORT)
				.setTimeout(60_000)
				.setConnectionMinimumIdleSize(2);
			return config;
		}

	}

	static class Stock {

		@Bean(destroyMethod = "shutdown")
		RedissonClient redisson(Config config) {
			return Redisson.create(config);
		}

		@Bean
		SdkAsyncHttpClient awsHttpClient() {
			return NettyNioAsyncHttpClient.create();
		}

		@Bean
		ConnectionFactory rabbitConnections() {
			return new ConnectionFactory().netty().connectionFactory();
		}

	}

}
