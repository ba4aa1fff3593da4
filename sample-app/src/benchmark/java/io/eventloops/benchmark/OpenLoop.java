package io.eventloops.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * An HTTP/1.1 load generator whose callers arrive at random, whether or not earlier ones
 * have been answered. A caller takes an idle connection or opens one, and closes it on
 * giving up. Its latency counts from when it was due, so a late generator hides nothing.
 */
final class OpenLoop implements AutoCloseable {

	/** The status of a call that timed out, or whose connection failed. */
	static final int UNANSWERED = 0;

	static final long SECOND = TimeUnit.SECONDS.toNanos(1);

	private static final long PATIENCE = SECOND;

	private final Selector selector = Selector.open();

	private final Deque<SelectionKey> idle = new ArrayDeque<>();

	private final Deque<Call> open = new ArrayDeque<>();

	private final List<Call> calls = new ArrayList<>();

	private final ByteBuffer answer = ByteBuffer.allocateDirect(1024);

	private final Random random = new Random(1);

	private final InetSocketAddress server;

	private final byte[] request;

	private final boolean keepsConnections;

	private final long origin = System.nanoTime();

	private long offeredUntil;

	OpenLoop(int port, String path, boolean keepsConnections) throws IOException {
		this.server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
		this.request = ("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(StandardCharsets.US_ASCII);
		this.keepsConnections = keepsConnections;
	}

	/** Returns this period's calls, which are complete once the generator is closed. */
	List<Call> offer(double perSecond, int seconds) throws IOException {
		int first = this.calls.size();
		long due = this.offeredUntil + pause(perSecond);
		this.offeredUntil += seconds * SECOND;
		while (due < this.offeredUntil) {
			for (int i = 0; i < 64 && due <= now() && due < this.offeredUntil; i++) {
				start(due);
				due += pause(perSecond);
			}
			serveSockets(due > now());
		}
		return List.copyOf(this.calls.subList(first, this.calls.size()));
	}

	/** Keeps a number of calls in flight, and returns the answers a second. */
	double saturate(int inFlight, int seconds) throws IOException {
		long before = answered();
		long start = now();
		while (now() - start < seconds * SECOND) {
			this.open.removeIf((call) -> call.ended);
			while (this.open.size() < inFlight) {
				start(now());
			}
			serveSockets(true);
		}
		this.offeredUntil = now();
		return (answered() - before) / (double) seconds;
	}

	private long answered() {
		return this.calls.stream().filter((call) -> call.status == 200).count();
	}

	private long pause(double perSecond) {
		return (long) (this.random.nextExponential() * SECOND / perSecond);
	}

	private long now() {
		return System.nanoTime() - this.origin;
	}

	private void start(long due) throws IOException {
		SelectionKey kept = this.idle.pollLast();
		Call call = new Call(due, (kept != null) ? kept : newSocket());
		call.key.attach(call);
		this.calls.add(call);
		this.open.add(call);
		try {
			if (kept != null || call.socket().connect(this.server) || call.socket().finishConnect()) {
				send(call);
			}
			else {
				call.key.interestOps(SelectionKey.OP_CONNECT);
			}
		}
		catch (IOException ex) {
			end(call, UNANSWERED);
		}
	}

	private SelectionKey newSocket() throws IOException {
		return SocketChannel.open()
			.setOption(StandardSocketOptions.TCP_NODELAY, true)
			.configureBlocking(false)
			.register(this.selector, 0);
	}

	private void send(Call call) throws IOException {
		call.socket().write(ByteBuffer.wrap(this.request));
		call.key.interestOps(SelectionKey.OP_READ);
	}

	private void serveSockets(boolean mayWait) throws IOException {
		if (mayWait) {
			this.selector.select(1);
		}
		else {
			this.selector.selectNow();
		}
		for (SelectionKey key : this.selector.selectedKeys()) {
			serve((Call) key.attachment());
		}
		this.selector.selectedKeys().clear();
		while (!this.open.isEmpty() && (this.open.element().ended || now() - this.open.element().due > PATIENCE)) {
			Call oldest = this.open.remove();
			if (!oldest.ended) {
				end(oldest, UNANSWERED);
			}
		}
	}

	/** On loopback a small answer comes in one piece; anything else stops the run. */
	private void serve(Call call) throws IOException {
		try {
			if (call.key.isConnectable()) {
				call.socket().finishConnect();
				send(call);
				return;
			}
			if (call.socket().read(this.answer.clear()) < 0) {
				throw new IOException("closed");
			}
		}
		catch (IOException ex) {
			end(call, UNANSWERED);
			return;
		}
		String text = StandardCharsets.US_ASCII.decode(this.answer.flip()).toString();
		if (call.ended
				|| !(text.startsWith("HTTP/1.1 503") || (text.startsWith("HTTP/1.1 200") && text.endsWith("done")))) {
			throw new IllegalStateException("Unexpected answer: " + text);
		}
		end(call, Integer.parseInt(text.substring(9, 12)));
	}

	private void end(Call call, int status) throws IOException {
		if (call.ended) {
			// The server has closed a connection that was idle.
			this.idle.remove(call.key);
		}
		else {
			call.ended = true;
			call.latency = now() - call.due;
			call.status = (call.latency <= PATIENCE) ? status : UNANSWERED;
		}
		if (status != UNANSWERED && this.keepsConnections) {
			this.idle.add(call.key);
		}
		else {
			call.socket().close();
		}
	}

	@Override
	public void close() throws IOException {
		try (this.selector) {
			while (!this.open.isEmpty()) {
				serveSockets(true);
			}
			for (SelectionKey key : this.idle) {
				key.channel().close();
			}
		}
	}

	/** One caller. */
	static final class Call {

		private final long due;

		private final SelectionKey key;

		private boolean ended;

		private int status;

		private long latency;

		private Call(long due, SelectionKey key) {
			this.due = due;
			this.key = key;
		}

		private SocketChannel socket() {
			return (SocketChannel) this.key.channel();
		}

		int status() {
			return this.status;
		}

		long latency() {
			return this.latency;
		}

	}

}
