package io.eventloops.loop;

import io.netty.util.concurrent.EventExecutor;

/**
 * Lets a hand-written server shed load as WebFlux does. <pre>{@code
 * protected void channelRead0(ChannelHandlerContext context, Request request) {
 *     context.writeAndFlush(LoadShedding.shouldRefuse(context.executor()) ? BUSY : serve(request));
 * }
 * }</pre>
 */
public final class LoadShedding {

	private LoadShedding() {
	}

	/**
	 * Tells whether the request that the loop has just read has waited too long during
	 * sustained overload. Ask once for each request, before any work on it: the loop
	 * learns its load from these calls, and counts each {@code true} as a refusal.
	 * @param loop the loop of the request's channel
	 * @return always {@code false} on a loop that is not in a managed group with shedding
	 * enabled
	 * @throws IllegalStateException if the caller is not on that loop's thread
	 */
	public static boolean shouldRefuse(EventExecutor loop) {
		if (!loop.inEventLoop()) {
			throw new IllegalStateException("Only " + loop + " knows how long its requests have waited, so ask on its "
					+ "thread, not on " + Thread.currentThread().getName());
		}
		return loop instanceof ManagedEventLoop managed && managed.shouldRefuseRequest();
	}

}
