package io.eventloops.loop;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

import io.eventloops.testing.HeldLoop;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(NoLeaks.class)
class ShutdownTests {

	@Tag("sweep")
	@ParameterizedTest(name = "gracefully: {0}")
	@ValueSource(booleans = { true, false })
	@SuppressWarnings("deprecation")
	void aTaskThatRacesAShutdownRunsOrIsRefused(boolean gracefully) throws Exception {
		Random random = new Random(1);
		for (int round = 0; round < OneLoop.scaled(100, 3000); round++) {
			try (OneLoop one = new OneLoop(OneLoop.builder().highWaterMark(1 + random.nextInt(200)))) {
				List<CompletableFuture<List<Future<?>>>> producers = Stream
					.generate(() -> OneLoop.onNewThread(() -> submitUntilRefused(one)))
					.limit(2)
					.toList();
				OneLoop.work(Duration.ofNanos(random.nextInt(500_000)));
				if (gracefully) {
					one.group.shutdownGracefully();
				}
				else {
					one.group.shutdown();
				}
				one.group.terminationFuture().sync();
				for (CompletableFuture<List<Future<?>>> producer : producers) {
					assertThat(producer.get()).allMatch(Future::isDone);
				}
			}
		}
	}

	/** A timer that is accepted is done when the shutdown has cancelled it. */
	private static List<Future<?>> submitUntilRefused(OneLoop one) {
		List<Future<?>> accepted = new ArrayList<>();
		try {
			while (true) {
				accepted.add(one.loop.submit(OneLoop.NOTHING));
				accepted.add(one.loop.schedule(OneLoop.NOTHING, 1, TimeUnit.HOURS));
			}
		}
		catch (RejectedExecutionException ex) {
			return accepted;
		}
	}

	@Test
	void aTaskThatResubmitsItselfHoldsAShutdownOnlyUntilTheTimeout() throws Exception {
		try (OneLoop one = new OneLoop(OneLoop.builder().shutdownTimeout(Duration.ofMillis(100)));
				Connection connection = new Connection(one.group)) {
			one.repeat(() -> true);
			assertThat(one.group.shutdownGracefully().await(30, TimeUnit.SECONDS)).isTrue();
			assertThat(connection.peer.getInputStream().read()).isEqualTo(-1);
			assertThat(connection.channel.isRegistered()).isFalse();
		}
	}

	/**
	 * Netty's loop is no reference here: stopped from inside, it leaves channels open.
	 */
	@ParameterizedTest
	@EnumSource(names = { "OUTSIDE", "INSIDE" })
	void onAFullQueueHandlersAreToldAndReleaseTheirBuffers(FullLoop.Caller caller) throws Exception {
		try (FullLoop full = new FullLoop(caller); Connection connection = new Connection(full.group)) {
			CompletableFuture<String> atTheEnd = new CompletableFuture<>();
			connection.channel.pipeline().addLast(new ByteToMessageDecoder() {

				@Override
				protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
				}

				@Override
				protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
					atTheEnd.complete(in.toString(StandardCharsets.US_ASCII));
				}

			});
			connection.channel.writeAndFlush(Unpooled.EMPTY_BUFFER).sync();
			connection.peerSends("half");
			OneLoop.eventually().until(() -> connection.bytesHeld() > 0);
			full.call(() -> full.group.shutdownGracefully(0, 0, TimeUnit.SECONDS)).sync();
			assertThat(atTheEnd).isCompletedWithValue("half");
			assertThat(connection.bytesHeld()).isZero();
			assertThat(connection.peer.getInputStream().read()).isEqualTo(-1);
		}
	}

	@Test
	void writesQueuedBeforeAShutdownReachThePeer() throws Exception {
		try (OneLoop one = new OneLoop(OneLoop.builder()); Connection connection = new Connection(one.group)) {
			try (HeldLoop held = one.hold()) {
				for (int i = 0; i < 2000; i++) {
					connection.channel.writeAndFlush(connection.buffer("w"));
				}
				one.group.shutdownGracefully();
			}
			assertThat(connection.peerReads(2001)).isEqualTo("w".repeat(2000));
		}
	}

	@Test
	void aLoopGoesOnLookingAtItsSocketsInTheQuietPeriod() throws Exception {
		try (OneLoop one = new OneLoop(
				OneLoop.builder().idleSpin(Duration.ZERO).shutdownQuietPeriod(Duration.ofSeconds(1)))) {
			one.drain();
			one.group.shutdownGracefully();
			long before = one.loop.submit(() -> one.snapshot().io().selects()).get();
			one.group.terminationFuture().sync();
			assertThat(one.snapshot().io().selects() - before).isGreaterThan(2);
		}
	}

	@Test
	void everyTaskStartsTheQuietPeriodAgain() throws Exception {
		Duration quiet = Duration.ofMillis(600);
		AtomicLong lastRun = new AtomicLong(System.nanoTime());
		try (OneLoop one = new OneLoop(OneLoop.builder().shutdownQuietPeriod(quiet))) {
			one.drain();
			one.group.shutdownGracefully();
			// Netty looks at the queue every 100 ms, so these come well into the period.
			for (int i = 0; i < 4; i++) {
				OneLoop.work(Duration.ofMillis(30));
				one.loop.submit(() -> lastRun.set(System.nanoTime())).sync();
			}
			one.group.terminationFuture().sync();
			assertThat(Duration.ofNanos(System.nanoTime() - lastRun.get())).isGreaterThanOrEqualTo(quiet);
		}
	}

}
