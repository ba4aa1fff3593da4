package io.eventloops.recipes;

import java.util.concurrent.Executors;

import io.eventloops.autoconfigure.EventLoopGroupCustomizer;
import io.netty.channel.EventLoopGroup;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The manual's recipe for the AWS SDK.
 */
@Configuration(proxyBeanMethods = false)
public class AwsRecipe {

	@Bean
	SdkAsyncHttpClient awsHttpClient(@Qualifier("aws") EventLoopGroup group) {
		return NettyNioAsyncHttpClient.builder().eventLoopGroup(SdkEventLoopGroup.create(group)).build();
	}

	@Bean
	static EventLoopGroupCustomizer awsThreads() {
		return (builder) -> {
			if (builder.name().equals("aws")) {
				builder.daemon(true).threadFactory(Executors.defaultThreadFactory());
			}
		};
	}

}
