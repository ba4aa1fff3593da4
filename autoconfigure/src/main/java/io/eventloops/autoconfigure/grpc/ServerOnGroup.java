package io.eventloops.autoconfigure.grpc;

import io.eventloops.grpc.internal.GrpcLoops;
import io.grpc.netty.NettyServerBuilder;
import org.jspecify.annotations.Nullable;

import org.springframework.core.PriorityOrdered;
import org.springframework.grpc.server.ServerBuilderCustomizer;

/**
 * Configures the server before the application's customizers, whose groups then win.
 */
final class ServerOnGroup implements ServerBuilderCustomizer<NettyServerBuilder>, PriorityOrdered {

	private final @Nullable GrpcLoops loops;

	ServerOnGroup(@Nullable GrpcLoops loops) {
		this.loops = loops;
	}

	@Override
	public void customize(NettyServerBuilder builder) {
		if (this.loops != null) {
			this.loops.configure(builder);
		}
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

}
