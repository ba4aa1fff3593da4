package io.eventloops.sample.drill;

import java.time.Duration;

import io.eventloops.sample.pubsub.PubSubServer;
import io.netty.channel.EventLoopGroup;

import org.springframework.stereotype.Component;

/**
 * Makes the classic mistake: a blocking call on a loop.
 */
@Component("stall")
final class StallDrill implements Drill {

	private static final Duration LENGTH = Duration.ofSeconds(2);

	private final EventLoopGroup group;

	StallDrill(PubSubServer server) {
		this.group = server.group();
	}

	@Override
	public String run() throws InterruptedException {
		return this.group.submit(StallDrill::blockTheLoop).sync().getNow();
	}

	private static String blockTheLoop() throws InterruptedException {
		Thread.sleep(LENGTH);
		return Thread.currentThread().getName() + " slept for " + LENGTH.toSeconds() + " s.";
	}

}
