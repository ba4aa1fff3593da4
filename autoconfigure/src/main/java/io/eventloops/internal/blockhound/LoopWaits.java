package io.eventloops.internal.blockhound;

import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/**
 * Allows the two places where a loop parks in place of a select: while it has no
 * descriptors, and while its selector is broken. BlockHound finds this by itself.
 */
public final class LoopWaits implements BlockHoundIntegration {

	@Override
	public void applyTo(BlockHound.Builder builder) {
		builder.allowBlockingCallsInside("io.eventloops.loop.SleepState", "park")
			.allowBlockingCallsInside("io.eventloops.internal.selector.SelectorIoHandler", "pause");
	}

}
