package io.eventloops.autoconfigure.grpc;

import io.eventloops.grpc.internal.GrpcLoops;
import io.grpc.netty.NettyChannelBuilder;
import org.jspecify.annotations.Nullable;

import org.springframework.core.PriorityOrdered;
import org.springframework.grpc.client.GrpcChannelBuilderCustomizer;

/**
 * Configures each channel before the application's customizers, whose group then wins.
 */
final class ChannelsOnGroup implements GrpcChannelBuilderCustomizer<NettyChannelBuilder>, PriorityOrdered {

	private final @Nullable GrpcLoops loops;

	ChannelsOnGroup(@Nullable GrpcLoops loops) {
		this.loops = loops;
	}

	@Override
	public void customize(String name, NettyChannelBuilder builder) {
		if (this.loops != null) {
			this.loops.configure(builder);
		}
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

}
