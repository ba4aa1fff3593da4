package io.eventloops.sample.drill;

import java.time.Duration;

import io.netty.channel.EventLoopGroup;

import org.springframework.stereotype.Component;

/**
 * Makes the classic mistake: a blocking call on a loop.
 */
@Component("stall")
final class StallDrill implements Drill {

	private static final Duration LENGTH = Duration.ofSeconds(2);

	private final EventLoopGroup group;

	StallDrill(EventLoopGroup group) {
		this.group = group;
	}

	@Override
	public void run() throws InterruptedException {
		this.group.submit(StallDrill::blockTheLoop).sync();
	}

	private static boolean blockTheLoop() throws InterruptedException {
		Thread.sleep(LENGTH.toMillis());
		return true;
	}

}
