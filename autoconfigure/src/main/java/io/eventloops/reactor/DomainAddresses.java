package io.eventloops.reactor;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.unix.DomainSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Lets an NIO channel bind and connect to a {@link DomainSocketAddress}, which otherwise
 * only the native transports take. It leaves the pipeline once that is done.
 */
final class DomainAddresses extends ChannelOutboundHandlerAdapter {

	private DomainAddresses() {
	}

	static Channel acceptedBy(Channel channel) {
		channel.pipeline().addFirst(new DomainAddresses());
		return channel;
	}

	@Override
	public void bind(ChannelHandlerContext context, SocketAddress local, ChannelPromise promise) throws IOException {
		context.bind(forBinding(local), promise);
		leave(context);
	}

	@Override
	public void connect(ChannelHandlerContext context, SocketAddress remote, @Nullable SocketAddress local,
			ChannelPromise promise) throws IOException {
		context.connect(forJdk(remote), (local != null) ? forBinding(local) : null, promise);
		leave(context);
	}

	private void leave(ChannelHandlerContext context) {
		if (!context.isRemoved()) {
			context.pipeline().remove(this);
		}
	}

	/** The native transports replace the file, so a crash does not block a restart. */
	private static SocketAddress forBinding(SocketAddress address) throws IOException {
		if (address instanceof DomainSocketAddress domain) {
			Path file = pathOf(domain);
			if (!Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
				Files.deleteIfExists(file);
			}
		}
		return forJdk(address);
	}

	private static SocketAddress forJdk(SocketAddress address) throws IOException {
		return (address instanceof DomainSocketAddress domain) ? UnixDomainSocketAddress.of(pathOf(domain)) : address;
	}

	private static Path pathOf(DomainSocketAddress address) throws IOException {
		if (address.path().startsWith("\0")) {
			throw new IOException("An abstract Unix domain socket needs a group with transport: epoll");
		}
		return Path.of(address.path());
	}

}
