package io.eventloops.loop;

import java.io.IOException;
import java.net.Socket;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

import io.eventloops.testing.EchoServer;
import io.eventloops.testing.FaultySelectors;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoOps;
import io.netty.channel.nio.NioSelectableChannelIoHandle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class SelectorFaultTests {

	private final FaultySelectors selectors = FaultySelectors.wrapping();

	private final EventLoopGroupBuilder builder = OneLoop.builder().selectorProvider(this.selectors);

	private final LogCapture log = new LogCapture();

	@AfterEach
	void noSelectorIsLeftOpen() {
		this.log.close();
		assertThat(this.selectors.opened()).noneMatch(Selector::isOpen);
	}

	@ParameterizedTest(name = "rebuild threshold {0}")
	@ValueSource(ints = { 16, 0 })
	void earlyReturnsThatNoRebuildCuresNeitherSpinNorFloodTheLog(int threshold) throws Exception {
		try (OneLoop one = new OneLoop(this.builder.rebuildThreshold(threshold));
				EchoServer server = new EchoServer(one.group);
				Socket socket = server.connect()) {
			this.selectors.inject((selector) -> true);
			one.drain();
			eventually().until(() -> (threshold > 0) ? rebuilds(one) >= 3 : one.snapshot().io().selects() > 1100);
			assertNoSpin(one, () -> assertThat(EchoServer.echo(socket, "ping")).isEqualTo("ping"));
			assertThat(this.log.containing("WARN eventloop-test-0")).hasSize((threshold > 0) ? 1 : 0);
			assertThat(rebuilds(one) > 0).isEqualTo(threshold > 0);
		}
	}

	@Test
	void aSelectorThatThrowsIsReplacedWithItsChannels() throws Exception {
		try (OneLoop one = new OneLoop(this.builder);
				EchoServer server = new EchoServer(one.group);
				Socket socket = server.connect()) {
			Selector broken = this.selectors.latest();
			this.selectors.inject((selector) -> selector.equals(broken) && fail());
			one.drain();
			eventually().until(() -> rebuilds(one) == 1);
			assertThat(EchoServer.echo(socket, "still here")).isEqualTo("still here");
			assertThat(server.echo("new")).isEqualTo("new");
			assertThat(broken.isOpen()).isFalse();
		}
	}

	@Test
	void whileEverySelectThrowsTasksRunAndChannelsWaitForTheCure() throws Exception {
		try (OneLoop one = new OneLoop(this.builder);
				EchoServer server = new EchoServer(one.group);
				Socket socket = server.connect()) {
			this.selectors.inject((selector) -> fail());
			assertNoSpin(one, one::drain);
			eventually().until(() -> rebuilds(one) >= 2);
			this.selectors.inject((selector) -> false);
			assertThat(EchoServer.echo(socket, "still here")).isEqualTo("still here");
			assertThat(this.log.containing("WARN eventloop-test-0")).hasSize(2);
		}
	}

	@Test
	void aSelectThatRunsOutOfMemoryCostsNoChannel() throws Exception {
		try (OneLoop one = new OneLoop(this.builder);
				EchoServer server = new EchoServer(one.group);
				Socket socket = server.connect()) {
			AtomicInteger failures = new AtomicInteger(3);
			this.selectors.inject((selector) -> {
				if (failures.getAndDecrement() > 0) {
					throw new OutOfMemoryError("injected");
				}
				return false;
			});
			eventually().until(() -> EchoServer.echo(socket, "ping").equals("ping") && failures.get() < 0);
			assertThat(one.snapshot().failure()).isNull();
		}
	}

	@Test
	void aLoopShowsAsTerminatedThoughThereWasNoMemoryToDescribeItsDeath() throws Exception {
		try (OneLoop one = new OneLoop(this.builder)) {
			this.selectors.inject((selector) -> {
				throw new InternalError() {
					@Override
					public String getMessage() {
						if (one.loop.inEventLoop()) {
							throw new OutOfMemoryError();
						}
						return "injected";
					}
				};
			});
			one.add(1);
			one.loop.terminationFuture().await();
			assertThat(one.monitor.state()).isEqualTo(LoopState.TERMINATED);
			assertThat(one.snapshot().failure()).endsWith("injected");
		}
	}

	@Test
	void anErrorEndsOneLoopCleanlyAndTheOtherTakesNewChannels() throws Exception {
		try (ManagedEventLoopGroup group = this.builder.threads(2).build(); Connection doomed = new Connection(group)) {
			AtomicBoolean ran = new AtomicBoolean();
			try (HeldLoop held = HeldLoop.hold(doomed.channel.eventLoop())) {
				this.selectors.inject((selector) -> {
					if (doomed.channel.eventLoop().inEventLoop()) {
						throw new InternalError("injected");
					}
					return false;
				});
				doomed.channel.eventLoop().execute(() -> ran.set(true));
			}
			assertThat(doomed.channel.eventLoop().terminationFuture().await().cause()).hasMessage("injected");
			assertThat(ran).isTrue();
			assertThat(doomed.peer.getInputStream().read()).isEqualTo(-1);
			assertThat(doomed.channel.isRegistered()).isFalse();
			assertThatExceptionOfType(RejectedExecutionException.class)
				.isThrownBy(() -> doomed.channel.eventLoop().execute(OneLoop.NOTHING));
			assertThat(group.monitors()).extracting((monitor) -> monitor.snapshot().failure())
				.containsExactlyInAnyOrder("java.lang.InternalError: injected", null);
			try (EchoServer server = new EchoServer(group)) {
				for (int i = 0; i < 4; i++) {
					assertThat(server.echo("elsewhere")).isEqualTo("elsewhere");
				}
			}
		}
	}

	@Test
	void hundredsOfReadyChannelsClosedByOneHandlerAreAllGone() throws Exception {
		List<Connection> connections = new ArrayList<>();
		try (OneLoop one = new OneLoop(OneLoop.builder()); EchoServer server = new EchoServer(one.group)) {
			for (int i = 0; i < 300; i++) {
				connections.add(new Connection(one.group));
				connections.get(i).channel.pipeline().addLast(new SimpleChannelInboundHandler<Object>() {

					@Override
					protected void channelRead0(ChannelHandlerContext context, Object message) {
						connections.forEach((connection) -> connection.channel.close());
					}

				});
			}
			try (HeldLoop held = one.hold()) {
				for (Connection connection : connections) {
					connection.peerSends("x");
				}
			}
			eventually().until(() -> one.snapshot().channels() == 1);
			assertThat(server.echo("still here")).isEqualTo("still here");
			assertThat(this.log.containing("WARN eventloop-test-0")).isEmpty();
		}
		finally {
			for (Connection connection : connections) {
				connection.close();
			}
		}
	}

	@Test
	void aSelectorClosedByOtherCodeEndsTheLoopAndClosesItsChannels() throws Exception {
		FaultySelectors real = FaultySelectors.real();
		try (OneLoop one = new OneLoop(OneLoop.builder().selectorProvider(real));
				Connection connection = new Connection(one.group)) {
			real.latest().close();
			assertThat(one.loop.terminationFuture().await().cause()).isInstanceOf(ClosedSelectorException.class);
			assertThat(connection.channel.closeFuture().isDone()).isTrue();
			assertThat(connection.peer.getInputStream().read()).isEqualTo(-1);
		}
	}

	@Test
	void aHandleThatThrowsIsClosedAndTheLoopGoesOn() throws Exception {
		try (OneLoop one = new OneLoop(this.builder);
				EchoServer server = new EchoServer(one.group);
				DatagramChannel socket = DatagramChannel.open()) {
			one.group.register(new Throwing(socket)).get().submit(NioIoOps.WRITE);
			one.drain();
			eventually().until(() -> !socket.isOpen());
			assertThat(server.echo("still here")).isEqualTo("still here");
			assertThat(this.log.containing("whose I/O handling threw")).hasSize(1);
			eventually().until(() -> one.snapshot().channels() == 1);
		}
	}

	@Test
	void handlesThatCloseWithoutCancellingDoNotPileUp() throws Exception {
		try (OneLoop one = new OneLoop(this.builder)) {
			for (int i = 0; i < 100; i++) {
				try (DatagramChannel socket = DatagramChannel.open()) {
					one.group.register(new Throwing(socket)).sync();
				}
			}
			assertThat(one.snapshot().channels()).isLessThan(5);
		}
	}

	/** A loop that pauses makes about one select a millisecond, and a few per use. */
	private static void assertNoSpin(OneLoop one, Use use) throws Exception {
		long start = System.nanoTime();
		long before = one.snapshot().io().selects();
		for (int i = 0; i < 30; i++) {
			use.run();
			OneLoop.work(Duration.ofMillis(5));
		}
		long selects = one.snapshot().io().selects() - before;
		assertThat(selects).isLessThan(300 + 2 * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
	}

	private static boolean fail() throws IOException {
		throw new IOException("injected");
	}

	private static long rebuilds(OneLoop one) {
		return one.snapshot().selector().rebuilds();
	}

	private static final class Throwing extends NioSelectableChannelIoHandle<SelectableChannel> {

		Throwing(SelectableChannel socket) throws IOException {
			super(socket.configureBlocking(false));
		}

		@Override
		protected void handle(SelectableChannel socket, SelectionKey key) {
			throw new IllegalStateException("injected");
		}

	}

	private interface Use {

		void run() throws Exception;

	}

}
