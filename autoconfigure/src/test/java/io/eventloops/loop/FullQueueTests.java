package io.eventloops.loop;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Each operation that a simply bounded queue breaks ends as it does on unbounded Netty.
 */
@ExtendWith(NoLeaks.class)
@ParameterizedClass
@EnumSource(FullLoop.Caller.class)
class FullQueueTests {

	private final List<String> events = new CopyOnWriteArrayList<>();

	private FullLoop full;

	private Connection connection;

	private Channel channel;

	@Parameter
	FullLoop.Caller caller;

	@BeforeEach
	void connect() throws IOException {
		this.full = new FullLoop(this.caller);
		this.connection = new Connection(this.full.group);
		this.channel = this.connection.channel;
		this.channel.pipeline().addLast(new LineBasedFrameDecoder(100), new Recorder());
		awaitEvents("added");
	}

	@AfterEach
	void everyBufferIsReleased() throws IOException {
		this.connection.close();
		this.full.close();
		assertThat(this.connection.bytesHeld()).isZero();
	}

	@Test
	void closeClosesTheSocketAndTellsListenerAndHandlers() throws Exception {
		leaveHalfALineInTheDecoder();
		this.full.call(() -> noteWhenDone(this.channel.close(), "closed"));
		awaitEvents("closed", "inactive", "removed");
		assertThat(this.connection.peer.getInputStream().read()).isEqualTo(-1);
	}

	@Test
	void handlersAreToldWhenThePeerCloses() throws Exception {
		leaveHalfALineInTheDecoder();
		this.full.call(() -> noteWhenDone(this.channel.closeFuture(), "closed"));
		this.connection.peer.close();
		awaitEvents("closed", "inactive", "removed");
	}

	@Test
	void noWriteGoesMissingFromTheMiddle() throws Exception {
		this.full.call(() -> {
			for (String part : List.of("A", "B", "C")) {
				noteWhenDone(this.channel.writeAndFlush(this.connection.buffer(part)), part);
			}
			return null;
		});
		assertThat(this.connection.peerReads(3)).isEqualTo("ABC");
		awaitEvents("A", "B", "C");
	}

	@Test
	void fourWritersLeaveNoHole() throws Exception {
		int records = 300;
		for (int i = 0; i < 4; i++) {
			int writer = i;
			OneLoop.onNewThread(() -> this.full.call(() -> {
				for (int record = 0; record < records; record++) {
					this.channel.writeAndFlush(this.channel.alloc().buffer(5).writeByte(writer).writeInt(record));
				}
				return null;
			}));
		}
		DataInputStream in = new DataInputStream(this.connection.peer.getInputStream());
		int[] next = new int[4];
		for (int i = 0; i < 4 * records; i++) {
			int writer = in.readByte();
			assertThat(in.readInt()).isEqualTo(next[writer]++);
		}
	}

	@Test
	void writesPastTheWaterMarkCompleteAndLeaveTheChannelWritable() throws Exception {
		this.channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(512, 1024));
		String text = "x".repeat(4096);
		this.full.call(() -> noteWhenDone(this.channel.write(this.connection.buffer(text)), "written"));
		awaitEvents("writable false");
		this.full.call(this.channel::flush);
		assertThat(this.connection.peerReads(text.length())).isEqualTo(text);
		awaitEvents("written", "writable true");
		assertThat(this.channel.isWritable()).isTrue();
	}

	@Test
	void manyWritesAndOneFlushAllArrive() throws Exception {
		this.full.call(() -> {
			for (int i = 0; i < 300; i++) {
				this.channel.write(this.connection.buffer("w"));
			}
			return this.channel.flush();
		});
		assertThat(this.connection.peerReads(300)).isEqualTo("w".repeat(300));
	}

	@Test
	void readsResumeWithAutoRead() throws Exception {
		this.full.call(() -> this.channel.config().setAutoRead(false));
		// The write follows the change through the queue.
		this.channel.writeAndFlush(this.connection.buffer("-")).sync();
		this.connection.peerSends("late\n");
		this.full.call(() -> {
			this.events.add("resuming");
			return this.channel.config().setAutoRead(true);
		});
		awaitEvents("read late");
		assertThat(this.events).containsSubsequence("resuming", "read late");
	}

	@Test
	void aRemovedHandlerIsToldAndHandsOnItsBuffer() throws Exception {
		leaveHalfALineInTheDecoder();
		this.full.call(() -> this.channel.pipeline().remove(LineBasedFrameDecoder.class));
		awaitEvents("read half");
	}

	@Test
	void connectTellsItsListener() throws Exception {
		try (ServerSocket server = Connection.listen()) {
			ChannelFuture connected = this.full
				.call(() -> noteWhenDone(Connection.bootstrap(this.full.group).connect(server.getLocalSocketAddress()),
						"connected"));
			try (Socket accepted = server.accept()) {
				awaitEvents("connected");
				assertThat(accepted.getRemoteSocketAddress()).isEqualTo(connected.channel().localAddress());
			}
		}
	}

	@Test
	void listenersNestedDeeperThanNettyRecursesAreAllCalled() throws Exception {
		Promise<String> first = this.full.loop.newPromise();
		Promise<String> last = first;
		for (int i = 0; i < 100; i++) {
			Promise<String> next = this.full.loop.newPromise();
			last.addListener((done) -> next.setSuccess("value"));
			last = next;
		}
		noteWhenDone(last, "last");
		this.full.call(() -> noteWhenDone(first.setSuccess("value"), "added late"));
		awaitEvents("last", "added late");
	}

	@Test
	void aCancelledTimerTellsItsListener() throws Exception {
		CompletableFuture<Future<?>> timer = new CompletableFuture<>();
		this.full.loop.newSucceededFuture(null)
			.addListener((onTheLoop) -> timer.complete(this.full.loop.schedule(OneLoop.NOTHING, 1, TimeUnit.HOURS)));
		timer.get().addListener((done) -> this.events.add("cancelled " + done.isCancelled()));
		assertThat(this.full.call(() -> timer.get().cancel(false))).isTrue();
		awaitEvents("cancelled true");
	}

	private void leaveHalfALineInTheDecoder() throws IOException {
		this.connection.peerSends("whole\nhalf");
		awaitEvents("read whole");
		assertThat(this.connection.bytesHeld()).isPositive();
	}

	private <F extends Future<?>> F noteWhenDone(F future, String event) {
		future.addListener((done) -> this.events.add(done.isSuccess() ? event : "failed: " + done.cause()));
		return future;
	}

	private void awaitEvents(String... expected) {
		eventually().untilAsserted(() -> assertThat(this.events).contains(expected));
	}

	private final class Recorder extends SimpleChannelInboundHandler<ByteBuf> {

		private final List<String> events = FullQueueTests.this.events;

		@Override
		public void handlerAdded(ChannelHandlerContext context) {
			this.events.add("added");
		}

		@Override
		protected void channelRead0(ChannelHandlerContext context, ByteBuf line) {
			this.events.add("read " + line.toString(StandardCharsets.US_ASCII));
		}

		@Override
		public void channelWritabilityChanged(ChannelHandlerContext context) {
			this.events.add("writable " + context.channel().isWritable());
		}

		@Override
		public void channelInactive(ChannelHandlerContext context) {
			this.events.add("inactive");
		}

		@Override
		public void handlerRemoved(ChannelHandlerContext context) {
			this.events.add("removed");
		}

	}

}
