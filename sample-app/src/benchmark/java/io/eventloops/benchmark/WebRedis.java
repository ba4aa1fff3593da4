package io.eventloops.benchmark;

import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.util.Assert;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/**
 * Adds reactive and blocking Redis reads to the {@link WebApplication}.
 */
@Configuration(proxyBeanMethods = false)
class WebRedis {

	static final int KEYS = 20;

	private static final int THREADS = 64;

	@Bean
	RouterFunction<ServerResponse> redisRoutes(ReactiveStringRedisTemplate reactive, StringRedisTemplate blocking) {
		Scheduler threads = Schedulers.fromExecutor(Executors.newFixedThreadPool(THREADS));
		return RouterFunctions.route()
			.GET("/redis",
					(request) -> Flux.range(0, KEYS)
						.flatMap((index) -> reactive.opsForValue().get("key" + index))
						.count()
						.flatMap((found) -> ServerResponse.status((found == KEYS) ? 200 : 500).bodyValue("read")))
			.GET("/blocking/{seconds}", (request) -> {
				long end = System.nanoTime()
						+ TimeUnit.SECONDS.toNanos(Long.parseLong(request.pathVariable("seconds")));
				return Flux.range(0, THREADS)
					.flatMap((thread) -> Mono.fromCallable(() -> readUntil(blocking, end)).subscribeOn(threads))
					.reduce(Long::sum)
					.flatMap((reads) -> ServerResponse.ok().bodyValue(reads.toString()));
			})
			.build();
	}

	private static long readUntil(StringRedisTemplate redis, long end) {
		long reads = 0;
		for (; System.nanoTime() - end < 0; reads++) {
			Assert.state("value0".equals(redis.opsForValue().get("key0")), "Wrong value");
		}
		return reads;
	}

	/** What a user of stock Lettuce can do to share system calls between commands. */
	@Bean
	@ConditionalOnProperty("tuned")
	ClientResourcesBuilderCustomizer flushConsolidation() {
		return (builder) -> builder.nettyCustomizer(new NettyCustomizer() {
			@Override
			public void afterChannelInitialized(Channel channel) {
				channel.pipeline()
					.addFirst(new FlushConsolidationHandler(
							FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true));
			}
		});
	}

}
