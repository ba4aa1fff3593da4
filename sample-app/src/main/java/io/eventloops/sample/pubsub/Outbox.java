package io.eventloops.sample.pubsub;

import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * The way out to one client. No line is ever skipped: senders wait while it is full, and
 * a client that leaves it full for too long is told so and disconnected.
 */
final class Outbox extends ChannelDuplexHandler {

	private static final Log logger = LogFactory.getLog(Outbox.class);

	private static final Duration QUIET = Duration.ofSeconds(1);

	private final SocketChannel channel;

	private final Duration timeout;

	private final Queue<ChannelPromise> waiting = new ConcurrentLinkedQueue<>();

	private volatile boolean ended;

	private @Nullable Future<?> deadline;

	private boolean heardFrom;

	Outbox(SocketChannel channel, Duration timeout) {
		this.channel = channel;
		this.timeout = timeout;
	}

	/** ISO 8859-1 maps bytes to characters one to one, so any encoding passes through. */
	ByteBuf encode(String line) {
		return ByteBufUtil.encodeString(this.channel.alloc(), CharBuffer.wrap(line + "\n"),
				StandardCharsets.ISO_8859_1);
	}

	/** Queues a line, from any thread. Lines from one thread keep their order. */
	void send(ByteBuf line) {
		this.channel.writeAndFlush(line);
	}

	/** Lines still in the task queue count too, so this also holds for a stalled loop. */
	boolean isFull() {
		return !this.ended && !this.channel.isWritable();
	}

	boolean hasEnded() {
		return this.ended;
	}

	/** Completes the promise once there is room, or nobody left to wait for. */
	void whenRoom(ChannelPromise promise) {
		this.waiting.add(promise);
		// Room may have come, and been announced, just before the promise was added.
		if (!isFull()) {
			resumeSenders();
		}
	}

	/**
	 * Sends what is queued and a last line. It closes only when the client has done so or
	 * is quiet, because input to a closed socket resets it, which can cost the client its
	 * last lines.
	 */
	void end(String lastLine) {
		if (this.ended) {
			return;
		}
		ChannelFuture sent = this.channel.writeAndFlush(encode(lastLine));
		this.ended = true;
		resumeSenders();
		this.channel.config().setAutoRead(true);
		setDeadline(() -> {
			if (!sent.isDone()) {
				// A reset, so that the client cannot take a cut line for a whole one.
				this.channel.config().setSoLinger(0);
			}
			this.channel.close();
		});
		sent.addListener((done) -> this.channel.shutdownOutput().addListener((shut) -> closeOnceQuiet()));
	}

	private void closeOnceQuiet() {
		closeIfBothAreDone();
		this.heardFrom = false;
		if (this.channel.isOpen()) {
			this.channel.eventLoop().schedule(() -> {
				if (this.heardFrom) {
					closeOnceQuiet();
				}
				else {
					this.channel.close();
				}
			}, QUIET.toMillis(), TimeUnit.MILLISECONDS);
		}
	}

	void closeIfBothAreDone() {
		if (this.channel.isShutdown()) {
			this.channel.close();
		}
	}

	@Override
	public void channelRead(ChannelHandlerContext context, Object input) {
		this.heardFrom = true;
		context.fireChannelRead(input);
	}

	@Override
	public void write(ChannelHandlerContext context, Object line, ChannelPromise promise) {
		if (this.ended) {
			// It was on its way from another loop when the last line went out.
			ReferenceCountUtil.release(line);
			promise.cancel(false);
		}
		else {
			context.write(line, promise);
		}
	}

	@Override
	public void channelWritabilityChanged(ChannelHandlerContext context) {
		if (this.ended) {
			return;
		}
		if (this.channel.isWritable()) {
			clearDeadline();
			resumeSenders();
		}
		else if (this.deadline == null) {
			setDeadline(() -> {
				logger.warn("Disconnecting " + this.channel.remoteAddress() + ", which does not read fast enough");
				end("ERR too slow");
			});
		}
	}

	@Override
	public void channelInactive(ChannelHandlerContext context) {
		this.ended = true;
		clearDeadline();
		resumeSenders();
		context.fireChannelInactive();
	}

	private void resumeSenders() {
		ChannelPromise sender;
		while ((sender = this.waiting.poll()) != null) {
			sender.trySuccess();
		}
	}

	private void setDeadline(Runnable action) {
		clearDeadline();
		if (this.channel.isActive()) {
			this.deadline = this.channel.eventLoop().schedule(action, this.timeout.toMillis(), TimeUnit.MILLISECONDS);
		}
	}

	private void clearDeadline() {
		if (this.deadline != null) {
			this.deadline.cancel(false);
			this.deadline = null;
		}
	}

}
