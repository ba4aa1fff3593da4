package io.eventloops.loop;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import io.eventloops.testing.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoopGroup;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.ImmediateEventExecutor;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(NoLeaks.class)
class FullQueueLettuceTests {

	@ParameterizedTest
	@EnumSource(FullLoop.Caller.class)
	void everyCommandIsSentExactlyOnce(FullLoop.Caller caller) throws Exception {
		try (RedisServer redis = new RedisServer(); FullLoop full = new FullLoop(caller, lettucesTransport())) {
			ClientResources resources = ClientResources.builder()
				.eventLoopGroupProvider(new OneGroup(full.group))
				.addressResolverGroup(DefaultAddressResolverGroup.INSTANCE)
				.build();
			try (RedisClient client = RedisClient.create(resources, RedisURI.create("127.0.0.1", redis.port()));
					StatefulRedisConnection<String, String> connection = client.connect()) {
				List<RedisFuture<Long>> replies = full
					.call(() -> IntStream.range(0, 200).mapToObj((i) -> connection.async().incr("count")).toList());
				for (int i = 0; i < replies.size(); i++) {
					assertThat(replies.get(i).get()).isEqualTo(i + 1);
				}
				assertThat(connection.sync().get("count")).isEqualTo("200");
			}
			finally {
				resources.shutdown(0, 10, TimeUnit.SECONDS).sync();
			}
		}
	}

	/** Lettuce picks its channel type by what is on the class path. */
	private static Transport lettucesTransport() {
		String channel = Transports.socketChannelClass().getSimpleName();
		return Stream.of(Transport.values())
			.filter((transport) -> channel.equalsIgnoreCase(transport.name().replace("_", "") + "SocketChannel"))
			.findFirst()
			.orElseThrow();
	}

	private record OneGroup(EventLoopGroup group) implements EventLoopGroupProvider {

		@Override
		@SuppressWarnings("unchecked")
		public <T extends EventLoopGroup> T allocate(Class<T> type) {
			return (T) this.group;
		}

		@Override
		public int threadPoolSize() {
			return 1;
		}

		@Override
		public Future<Boolean> release(EventExecutorGroup released, long quietPeriod, long timeout, TimeUnit unit) {
			return shutdown(quietPeriod, timeout, unit);
		}

		@Override
		public Future<Boolean> shutdown(long quietPeriod, long timeout, TimeUnit unit) {
			return ImmediateEventExecutor.INSTANCE.newSucceededFuture(true);
		}

	}

}
