package io.eventloops.sample.pubsub;

import java.net.InetAddress;
import java.time.Duration;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings of the publish/subscribe server.
 *
 * @param address the address to listen on
 * @param port the port to listen on; 0 picks a free one
 * @param maxLineLength the most bytes in a command, without its line end
 * @param maxSubscriptions the most topics that one connection may subscribe to
 * @param slowTimeout how long a client may leave its output unread
 * @param group a named group to run on, in place of the default one
 */
@ConfigurationProperties(prefix = "pubsub", ignoreUnknownFields = false)
record PubSubProperties(@DefaultValue("127.0.0.1") InetAddress address, @DefaultValue("7070") int port,
		@DefaultValue("4096") int maxLineLength, @DefaultValue("64") int maxSubscriptions,
		@DefaultValue("10s") Duration slowTimeout, @Nullable String group) {

	PubSubProperties {
		Assert.isTrue(maxLineLength >= 16 && maxLineLength <= 16384,
				"pubsub.max-line-length must be from 16 to 16384, not " + maxLineLength);
		Assert.isTrue(maxSubscriptions >= 1, "pubsub.max-subscriptions must be 1 or more, not " + maxSubscriptions);
		Assert.isTrue(slowTimeout.toMillis() >= 100,
				"pubsub.slow-timeout must be 100ms or more, not " + slowTimeout.toMillis() + "ms");
	}

}
