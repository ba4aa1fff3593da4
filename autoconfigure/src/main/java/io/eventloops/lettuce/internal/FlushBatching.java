package io.eventloops.lettuce.internal;

import io.lettuce.core.resource.NettyCustomizer;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;

/**
 * Sends commands that reach a connection together with one system call, where Lettuce
 * would make one for each. No timer is involved: a lone command leaves as soon as the
 * loop has run the tasks that were already queued.
 */
public final class FlushBatching implements NettyCustomizer {

	static final int MAX_BATCH = FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES;

	private final NettyCustomizer next;

	public FlushBatching(NettyCustomizer next) {
		this.next = next;
	}

	@Override
	public void afterBootstrapInitialized(Bootstrap bootstrap) {
		this.next.afterBootstrapInitialized(bootstrap);
	}

	@Override
	public void afterChannelInitialized(Channel channel) {
		// Next to the socket, where every read is followed by the end of that read, which
		// releases what was held back meanwhile.
		channel.pipeline().addFirst(new FlushConsolidationHandler(MAX_BATCH, true));
		this.next.afterChannelInitialized(channel);
	}

}
