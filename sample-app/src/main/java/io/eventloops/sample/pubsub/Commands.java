package io.eventloops.sample.pubsub;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.TooLongFrameException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Carries out one client's commands, on its loop, and answers each with one line.
 */
final class Commands extends SimpleChannelInboundHandler<ByteBuf> {

	/** The event that tells a connection that the server is stopping. */
	static final Object STOP = new Object();

	private static final Log logger = LogFactory.getLog(Commands.class);

	private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._:/-]{1,64}");

	private final Channel channel;

	private final Outbox outbox;

	private final Topics topics;

	private final PubSubProperties limits;

	private final Set<String> subscriptions = new HashSet<>();

	/** The full outboxes that this client is not read from for. */
	private final Set<Outbox> awaited = new HashSet<>();

	Commands(Channel channel, Outbox outbox, Topics topics, PubSubProperties limits) {
		this.channel = channel;
		this.outbox = outbox;
		this.topics = topics;
		this.limits = limits;
	}

	@Override
	protected void channelRead0(ChannelHandlerContext context, ByteBuf line) {
		if (!line.isReadable() || this.outbox.hasEnded() || this.topics.isClosed()) {
			return;
		}
		if (line.readableBytes() > this.limits.maxLineLength()) {
			refuseLongLine();
			return;
		}
		String[] words = line.toString(StandardCharsets.ISO_8859_1).split(" ", 3);
		switch (words[0].toUpperCase(Locale.ROOT)) {
			case "PUB" -> reply(checked(words, 3, "PUB <topic> <text>", () -> publish(words[1], words[2])));
			case "SUB" -> reply(checked(words, 2, "SUB <topic>", () -> subscribe(words[1])));
			case "UNSUB" -> reply(checked(words, 2, "UNSUB <topic>", () -> unsubscribe(words[1])));
			case "PING" -> reply("PONG");
			case "QUIT" -> this.outbox.end("BYE");
			// A web page could otherwise post commands here as the body of a request.
			case "HOST:" -> this.outbox.end("ERR this is not an HTTP server");
			default -> reply("ERR unknown command; try PUB, SUB, UNSUB, PING or QUIT");
		}
	}

	private static String checked(String[] words, int count, String usage, Supplier<String> command) {
		if (words.length != count) {
			return "ERR usage: " + usage;
		}
		return TOPIC.matcher(words[1]).matches() ? command.get() : "ERR a topic is 1 to 64 of A-Z a-z 0-9 . _ : / -";
	}

	private String publish(String topic, String text) {
		ByteBuf message = this.outbox.encode("MSG " + topic + " " + text);
		int receivers = 0;
		for (Outbox subscriber : this.topics.subscribersOf(topic)) {
			if (!subscriber.hasEnded()) {
				send(subscriber, message.retainedDuplicate());
				receivers++;
			}
		}
		message.release();
		return "OK " + receivers;
	}

	private String subscribe(String topic) {
		if (this.subscriptions.size() >= this.limits.maxSubscriptions() && !this.subscriptions.contains(topic)) {
			return "ERR at most " + this.limits.maxSubscriptions() + " subscriptions";
		}
		this.subscriptions.add(topic);
		this.topics.subscribe(topic, this.outbox);
		return "OK";
	}

	private String unsubscribe(String topic) {
		this.subscriptions.remove(topic);
		this.topics.unsubscribe(topic, this.outbox);
		return "OK";
	}

	private void refuseLongLine() {
		reply("ERR a line is at most " + this.limits.maxLineLength() + " bytes");
	}

	private void reply(String line) {
		send(this.outbox, this.outbox.encode(line));
	}

	/** Whoever fills an outbox is not read from until it drains, which bounds memory. */
	private void send(Outbox target, ByteBuf line) {
		target.send(line);
		if (target.isFull() && this.awaited.add(target)) {
			this.channel.config().setAutoRead(false);
			target.whenRoom(this.channel.newPromise().addListener((room) -> {
				this.awaited.remove(target);
				if (this.awaited.isEmpty()) {
					this.channel.config().setAutoRead(true);
				}
			}));
		}
	}

	@Override
	public void userEventTriggered(ChannelHandlerContext context, Object event) {
		if (event == STOP) {
			this.outbox.end("BYE");
		}
		else if (event instanceof ChannelInputShutdownEvent) {
			this.outbox.end("BYE");
			this.outbox.closeIfBothAreDone();
		}
	}

	@Override
	public void channelInactive(ChannelHandlerContext context) {
		this.subscriptions.forEach((topic) -> this.topics.unsubscribe(topic, this.outbox));
	}

	@Override
	public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
		if (cause instanceof TooLongFrameException) {
			refuseLongLine();
			return;
		}
		if (!(cause instanceof IOException)) {
			logger.error("Closing " + this.channel, cause);
		}
		context.close();
	}

}
