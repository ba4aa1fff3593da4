package io.eventloops.loop;

import java.util.Locale;

import io.eventloops.internal.transport.EpollSupport;
import io.eventloops.internal.transport.IoUringSupport;
import io.eventloops.internal.transport.KQueueSupport;
import io.eventloops.internal.transport.NioSupport;
import io.eventloops.internal.transport.TransportSupport;
import io.eventloops.loop.internal.InvalidSettingException;
import org.jspecify.annotations.Nullable;

/**
 * How a group's loops talk to the kernel. Channels must be of the same transport.
 */
public enum Transport {

	/** The JDK's selector, optimized. Available everywhere. */
	NIO,

	/** Netty's native transport for Linux. */
	EPOLL,

	/** Netty's native transport for Linux 5.14 and later. */
	IO_URING,

	/** Netty's native transport for macOS and BSD. */
	KQUEUE;

	/**
	 * Tells whether this transport's classes and native library can be used here.
	 * @return whether a group can be built on it
	 */
	public boolean isAvailable() {
		return unavailabilityCause() == null;
	}

	/**
	 * Returns the name as it is written in settings, such as {@code io-uring}.
	 */
	@Override
	public String toString() {
		return name().toLowerCase(Locale.ROOT).replace('_', '-');
	}

	TransportSupport requireSupport() {
		Throwable cause = unavailabilityCause();
		if (cause == null) {
			return support();
		}
		String classifiers = (this == KQUEUE) ? "osx-aarch_64 or osx-x86_64" : "linux-x86_64 or linux-aarch_64";
		throw new InvalidSettingException("transport", this,
				"nio, or a native transport that works on this machine. For " + this
						+ ", add the dependency io.netty:netty-transport-native-" + name().toLowerCase(Locale.ROOT)
						+ " with this machine's classifier (" + classifiers + "). Loading it failed with " + cause);
	}

	private @Nullable Throwable unavailabilityCause() {
		try {
			return support().unavailabilityCause();
		}
		catch (LinkageError ex) {
			return ex;
		}
	}

	private TransportSupport support() {
		return switch (this) {
			case NIO -> new NioSupport();
			case EPOLL -> new EpollSupport();
			case IO_URING -> new IoUringSupport();
			case KQUEUE -> new KQueueSupport();
		};
	}

}
