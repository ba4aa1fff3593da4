package io.eventloops.reactor;

import java.net.SocketOption;
import java.nio.channels.NetworkChannel;
import java.util.Map;

import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioChannelOption;
import org.jspecify.annotations.Nullable;

/**
 * The options of the native transports that the JDK has as well. They are matched by
 * name, as neither those transports nor the module {@code jdk.net} need be present.
 */
final class NativeOptions {

	private static final Map<String, String> JDK_NAMES = Map.of("TCP_KEEPIDLE", "TCP_KEEPIDLE", "TCP_KEEPINTVL",
			"TCP_KEEPINTERVAL", "TCP_KEEPCNT", "TCP_KEEPCOUNT", "TCP_QUICKACK", "TCP_QUICKACK", "SO_REUSEPORT",
			"SO_REUSEPORT");

	private NativeOptions() {
	}

	/** Returns the option as one of the JDK's, or {@code null} if it is none. */
	@SuppressWarnings("unchecked")
	static <T> @Nullable ChannelOption<T> forJdk(ChannelOption<T> option, NetworkChannel socket) {
		if (option instanceof NioChannelOption) {
			return option;
		}
		// As in "io.netty.channel.epoll.EpollChannelOption#TCP_KEEPIDLE".
		String jdkName = JDK_NAMES.get(option.name().substring(option.name().indexOf('#') + 1));
		if (jdkName != null) {
			for (SocketOption<?> supported : socket.supportedOptions()) {
				if (supported.name().equals(jdkName)) {
					return NioChannelOption.of((SocketOption<T>) supported);
				}
			}
		}
		return null;
	}

}
