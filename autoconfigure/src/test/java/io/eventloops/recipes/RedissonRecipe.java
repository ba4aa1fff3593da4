package io.eventloops.recipes;

import java.util.concurrent.ThreadFactory;

import io.eventloops.autoconfigure.EventLoopGroupCustomizer;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The manual's recipe for Redisson.
 */
@Configuration(proxyBeanMethods = false)
public class RedissonRecipe {

	@Bean(destroyMethod = "shutdown")
	RedissonClient redisson(Config config, @Qualifier("redisson") EventLoopGroup group) {
		return Redisson.create(config.setEventLoopGroup(group));
	}

	@Bean
	static EventLoopGroupCustomizer redissonThreads() {
		ThreadFactory threads = new DefaultThreadFactory("redisson");
		return (builder) -> {
			if (builder.name().equals("redisson")) {
				builder.threadFactory((loop) -> threads.newThread(() -> {
					Thread thread = Thread.currentThread();
					thread.setName("redisson-netty-" + thread.getName());
					loop.run();
				}));
			}
		};
	}

}
