package io.eventloops.loop;

import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;

import io.eventloops.testing.EchoServer;
import io.eventloops.testing.HeldLoop;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Neither tasks nor sockets starve the other. The tests count tasks and not time.
 */
@ParameterizedClass
@MethodSource(TestTransports.AVAILABLE)
class TaskSliceTests {

	private static final Duration LONGER_THAN_A_SLICE = Duration.ofMillis(2);

	private static final int MARK = 1000;

	private final AtomicInteger longTasksRun = new AtomicInteger();

	private OneLoop one;

	@Parameter
	Transport transport;

	@BeforeEach
	void start() {
		this.one = new OneLoop(OneLoop.builder().highWaterMark(MARK).maxWait(Duration.ZERO), this.transport);
	}

	@AfterEach
	void stop() {
		this.one.close();
	}

	@Test
	void aSocketIsReadRightAfterTheLongTaskInHand() throws Exception {
		assertThat(longTasksBeforeTheRead(0)).isLessThanOrEqualTo(allowance());
	}

	@Test
	void tinyTasksHideNoMoreLongOnesThanShareAClockReading() throws Exception {
		assertThat(longTasksBeforeTheRead(20_001)).isLessThanOrEqualTo(32 + allowance());
	}

	/** The one in hand. An io_uring takes a turn to learn of data and one to read it. */
	private int allowance() {
		return (this.transport == Transport.IO_URING) ? 3 : 1;
	}

	/** Queues tiny tasks, one that makes a socket readable, and then long ones. */
	private int longTasksBeforeTheRead(int tinyTasks) throws Exception {
		CompletableFuture<Integer> atRead = new CompletableFuture<>();
		try (EchoServer server = serve((context, bytes) -> atRead.complete(this.longTasksRun.get()));
				Socket socket = server.connect()) {
			eventually().until(() -> this.one.snapshot().channels() == 2);
			try (HeldLoop held = this.one.hold()) {
				this.one.add(tinyTasks);
				this.one.loop.execute(() -> TurnScenarios.send(socket, 1));
				for (int i = 0; i < 60; i++) {
					this.one.loop.execute(this::longTask);
				}
			}
			return atRead.get();
		}
	}

	@Test
	void aTaskThatResubmitsItselfHoldsUpNeitherEchoNorTimers() throws Exception {
		AtomicBoolean going = new AtomicBoolean(true);
		try (EchoServer server = TestTransports.server(this.one.group, new EchoServer.Echo());
				Socket socket = server.connect()) {
			this.one.repeat(going::get);
			// At Netty's one look a second, these would outlast the test's timeout.
			for (int i = 0; i < 200; i++) {
				assertThat(EchoServer.echo(socket, "ping")).isEqualTo("ping");
			}
			assertThat(this.one.loop.schedule(going::get, 1, TimeUnit.MILLISECONDS).get()).isTrue();
		}
		finally {
			going.set(false);
		}
	}

	@Test
	void aHandlerThatQueuesWorkForEachReadCannotOutrunTheLoop() throws Exception {
		int reads = 1500;
		AtomicLong worked = new AtomicLong();
		try (EchoServer server = serve((context, bytes) -> context.executor().execute(() -> {
			OneLoop.work(Duration.ofNanos(100_000));
			worked.addAndGet(bytes);
		})); Socket socket = server.connect()) {
			TurnScenarios.send(socket, reads * 16);
			eventually().until(() -> worked.get() == reads * 16L);
			// One poll is up to 16 reads, or 128 rounds of an io_uring.
			assertThat(this.one.tasks().peak()).isLessThan((this.transport == Transport.IO_URING) ? 256 : 32);
		}
	}

	@Test
	void busySocketsCannotStarveTheTasksThatAnotherLoopQueues() throws Exception {
		int reads = 480;
		int tasksPerRead = 100;
		AtomicInteger run = new AtomicInteger();
		Runnable task = () -> {
			OneLoop.spin(5000);
			run.incrementAndGet();
		};
		// Each millisecond of I/O brings more than a slice of tasks, as in a proxy.
		try (OneLoop other = new OneLoop(OneLoop.builder()); EchoServer server = serve((context, bytes) -> {
			other.loop.submit(() -> {
				for (int i = 0; i < tasksPerRead; i++) {
					context.executor().execute(task);
				}
			}).syncUninterruptibly();
			OneLoop.work(Duration.ofMillis(1));
		}); Socket socket = server.connect()) {
			TurnScenarios.send(socket, reads * 16);
			eventually().until(() -> run.get() >= reads * tasksPerRead);
			assertThat(this.one.tasks().peak()).isLessThan(reads * tasksPerRead / 2);
		}
	}

	@Test
	void aChainThatWasCutGetsAsMuchTimeAsBusySocketsTake() throws Exception {
		AtomicLong links = new AtomicLong();
		AtomicBoolean going = new AtomicBoolean(true);
		List<Long> reads = new CopyOnWriteArrayList<>();
		try (EchoServer server = serve((context, bytes) -> {
			OneLoop.work(Duration.ofMillis(1));
			reads.add(links.get());
		}); Socket socket = server.connect()) {
			this.one.repeat(() -> {
				OneLoop.spin((links.incrementAndGet() > 70_000) ? 20_000 : 0);
				return going.get();
			});
			eventually().until(() -> links.get() > 70_000);
			TurnScenarios.send(socket, 320 * 16);
			// A slice for each look would be one link for 16 reads, or 128 on an
			// io_uring.
			eventually().until(() -> reads.size() == 320);
			assertThat(reads.get(319) - reads.get(0)).isGreaterThan(100);
		}
		finally {
			going.set(false);
		}
	}

	private void longTask() {
		OneLoop.work(LONGER_THAN_A_SLICE);
		this.longTasksRun.incrementAndGet();
	}

	/** Serves one connection, in reads of 16 bytes. */
	private EchoServer serve(ObjIntConsumer<ChannelHandlerContext> onRead) {
		return TestTransports.server(this.one.group, new SimpleChannelInboundHandler<ByteBuf>() {

			@Override
			public void handlerAdded(ChannelHandlerContext context) {
				context.channel()
					.config()
					.setRecvByteBufAllocator(new FixedRecvByteBufAllocator(16).maxMessagesPerRead(16));
			}

			@Override
			protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
				onRead.accept(context, message.readableBytes());
			}

		});
	}

}
