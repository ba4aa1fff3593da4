package io.eventloops.reactor.internal;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler.Sharable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ServerChannel;
import reactor.core.publisher.Mono;
import reactor.netty.FutureMono;

/**
 * The channels that Reactor Netty has opened or accepted. It closes them by shutting its
 * loops down, which cannot be done to a group that is shared or is to serve again.
 */
@Sharable
final class OpenChannels extends ChannelInboundHandlerAdapter {

	/** Weak, because a channel that fails to register never reports that it closed. */
	private final Set<Channel> channels = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

	void add(Channel channel) {
		this.channels.add(channel);
		if (channel instanceof ServerChannel) {
			channel.pipeline().addFirst(this);
		}
	}

	@Override
	public void channelRead(ChannelHandlerContext context, Object accepted) {
		this.channels.add((Channel) accepted);
		context.fireChannelRead(accepted);
	}

	Mono<Void> close() {
		return Mono.defer(() -> Mono.when(List.copyOf(this.channels)
			.stream()
			.filter((channel) -> channel.isOpen() && channel.isRegistered())
			.map(OpenChannels::close)
			.toList()));
	}

	/** Past the pipeline, as a loop that shuts down does: no handler can delay it. */
	private static Mono<Void> close(Channel channel) {
		channel.eventLoop().execute(() -> channel.unsafe().close(channel.voidPromise()));
		return FutureMono.from(channel.closeFuture());
	}

}
