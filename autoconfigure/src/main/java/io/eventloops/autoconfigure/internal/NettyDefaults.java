package io.eventloops.autoconfigure.internal;

import io.netty.util.NettyRuntime;
import io.netty.util.internal.SystemPropertyUtil;

/**
 * What a library gets from Netty where it asks for nothing else.
 */
public final class NettyDefaults {

	public static final String THREADS_PROPERTY = "io.netty.eventLoopThreads";

	private NettyDefaults() {
	}

	/** The size of a group that is given none, which Netty keeps private. */
	public static int threads() {
		return Math.max(1, SystemPropertyUtil.getInt(THREADS_PROPERTY, 2 * NettyRuntime.availableProcessors()));
	}

}
