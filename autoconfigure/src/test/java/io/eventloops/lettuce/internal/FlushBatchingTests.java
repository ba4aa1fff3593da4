package io.eventloops.lettuce.internal;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.RedisServer;
import io.lettuce.core.KillArgs;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

@Tag("integration")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FlushBatchingTests {

	private final AtomicInteger socketFlushes = new AtomicInteger();

	@AutoClose
	private final ManagedEventLoopGroup group = new EventLoopGroupBuilder("redis").threads(1)
		.build(ManagedGroupProvider.requiredTransport());

	private final ClientResources resources = ClientResources.builder()
		.eventLoopGroupProvider(new ManagedGroupProvider(this.group, () -> {
		}))
		.nettyCustomizer(new FlushBatching(new FlushCounter()))
		.build();

	private final RedisClient client = RedisClient.create(this.resources);

	@AutoClose
	private RedisServer redis;

	@BeforeAll
	void startRedis() throws IOException {
		this.redis = new RedisServer();
	}

	@AfterAll
	void stopClient() {
		this.client.shutdown();
		this.resources.shutdown();
	}

	@Test
	void eachLoneCommandLeavesWithoutWaitingForAnother() {
		StatefulRedisConnection<String, String> connection = connect();
		this.socketFlushes.set(0);
		for (long i = 1; i <= 50; i++) {
			assertThat(connection.sync().incr("lone")).isEqualTo(i);
		}
		assertThat(this.socketFlushes).hasValue(50);
	}

	@Test
	void queuedCommandsShareFlushesButNoBatchExceedsTheLimit() throws Exception {
		RedisAsyncCommands<String, String> commands = connect().async();
		int count = 10 * FlushBatching.MAX_BATCH + 1;
		List<RedisFuture<Long>> replies;
		try (HeldLoop held = HeldLoop.hold(this.group.next())) {
			this.socketFlushes.set(0);
			replies = IntStream.range(0, count).mapToObj((unused) -> commands.incr("queued")).toList();
		}
		assertCountFromOne(replies);
		assertThat(this.socketFlushes.get()).isBetween(11, count - 1);
	}

	@Test
	void aCommandSentWhileAReplyIsBeingReadLeaves() {
		RedisAsyncCommands<String, String> commands = connect().async();
		CompletionStage<Long> chain = commands.incr("chained");
		for (int i = 1; i < 200; i++) {
			chain = chain.thenCompose((unused) -> commands.incr("chained"));
		}
		assertThat(chain.toCompletableFuture().join()).isEqualTo(200);
	}

	@Test
	void aCommandFollowedAtOnceByCloseIsStillSent() throws Exception {
		StatefulRedisConnection<String, String> connection = connect();
		try (HeldLoop held = HeldLoop.hold(this.group.next())) {
			connection.async().set("last", "words");
			connection.closeAsync();
		}
		StatefulRedisConnection<String, String> reader = connect();
		await().until(() -> "words".equals(reader.sync().get("last")));
	}

	@Test
	void commandsOfEachThreadArriveOnceAndInOrderBesideValuesThatFillTheSocket() {
		RedisAsyncCommands<String, String> commands = connect().async();
		String large = "x".repeat(1 << 20);
		ExecutorService threads = Executors.newFixedThreadPool(4);
		try {
			IntStream.range(0, 4)
				.mapToObj((thread) -> CompletableFuture.supplyAsync(() -> IntStream.range(0, 2000).mapToObj((i) -> {
					if (i % 700 == 0) {
						commands.set("large", large);
					}
					return commands.incr("thread" + thread);
				}).toList(), threads))
				.toList()
				.forEach((replies) -> assertCountFromOne(replies.join()));
		}
		finally {
			threads.shutdown();
		}
	}

	@Test
	void commandsSentAfterALostConnectionArriveOnceOnTheNewOne() {
		StatefulRedisConnection<String, String> connection = connect();
		for (int round = 0; round < 3; round++) {
			String key = "round" + round;
			assertThat(connect().sync().clientKill(KillArgs.Builder.id(connection.sync().clientId()))).isOne();
			List<Long> counts = IntStream.range(0, 100)
				.mapToObj((unused) -> connection.async().incr(key))
				.toList()
				.stream()
				.map((reply) -> reply.toCompletableFuture().join())
				.toList();
			// Lettuce itself promises no order among commands that meet a reconnect.
			assertThat(counts).doesNotHaveDuplicates().hasSize(100);
			assertThat(connection.sync().get(key)).isEqualTo("100");
		}
	}

	private StatefulRedisConnection<String, String> connect() {
		return this.client.connect(RedisURI.create("127.0.0.1", this.redis.port()));
	}

	private static void assertCountFromOne(List<RedisFuture<Long>> replies) {
		assertThat(replies.stream().map((reply) -> reply.toCompletableFuture().join()).toList())
			.isEqualTo(LongStream.rangeClosed(1, replies.size()).boxed().toList());
	}

	private final class FlushCounter implements NettyCustomizer {

		@Override
		public void afterChannelInitialized(Channel channel) {
			channel.pipeline().addFirst(new ChannelOutboundHandlerAdapter() {

				@Override
				public void flush(ChannelHandlerContext context) {
					FlushBatchingTests.this.socketFlushes.incrementAndGet();
					context.flush();
				}

			});
		}

	}

}
