package io.eventloops.loop;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.eventloops.testing.HeldLoop;
import io.eventloops.watchdog.Watchdog;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.EventExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class ChooserTests {

	private static final String FIRST = "eventloop-test-0";

	@ParameterizedTest
	@EnumSource
	void equalLoopsGetEqualShares(Chooser chooser) {
		try (ManagedEventLoopGroup group = builder(chooser).build()) {
			assertThat(picks(group, 400).values()).containsExactly(100L, 100L, 100L, 100L);
		}
	}

	@ParameterizedTest
	@EnumSource
	void aDeadLoopIsPassedOverAndTheRestShareEqually(Chooser chooser) {
		try (ManagedEventLoopGroup group = builder(chooser).build()) {
			group.iterator().next().shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
			assertThat(picks(group, 300)).doesNotContainKey(FIRST).values().containsExactly(100L, 100L, 100L);
		}
	}

	@ParameterizedTest
	@EnumSource
	void aStalledLoopIsPassedOverUntilItMoves(Chooser chooser) throws Exception {
		try (ManagedEventLoopGroup group = builder(chooser).stallThreshold(Duration.ofMillis(20)).build();
				Watchdog watchdog = Watchdog.start(List.of(group))) {
			try (HeldLoop held = HeldLoop.hold(group.iterator().next())) {
				await().until(() -> group.monitors().get(0).state() == LoopState.STALLED);
				assertThat(picks(group, 100)).doesNotContainKey(FIRST);
			}
			await().until(() -> picks(group, 100).containsKey(FIRST));
		}
	}

	@ParameterizedTest
	@EnumSource
	void anOverloadedLoopIsPassedOverUnlessTheOthersAreDead(Chooser chooser) throws Exception {
		try (ManagedEventLoopGroup group = builder(chooser).highWaterMark(4).maxWait(Duration.ZERO).build()) {
			EventExecutor first = group.iterator().next();
			try (HeldLoop held = HeldLoop.hold(first)) {
				for (int i = 0; i < 5; i++) {
					first.submit(() -> "pending");
				}
				assertThat(picks(group, 100)).doesNotContainKey(FIRST);
				group.forEach((loop) -> {
					if (!loop.equals(first)) {
						loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
					}
				});
				assertThat(picks(group, 100)).containsOnlyKeys(FIRST);
			}
		}
	}

	@Test
	void leastLoadedSpreadsEveryFourthConnectionThatLivesLong() {
		try (ManagedEventLoopGroup group = builder(Chooser.LEAST_LOADED).build()) {
			for (int i = 0; i < 160; i++) {
				Channel channel = register(group).syncUninterruptibly().channel();
				if (i % 4 != 0) {
					channel.close().syncUninterruptibly();
					channel.eventLoop().submit(() -> "deregistered").syncUninterruptibly();
				}
			}
			assertThat(group.monitors()).allSatisfy((loop) -> assertThat(loop.snapshot().channels()).isBetween(9, 11));
		}
	}

	@Test
	void leastLoadedCountsConnectionsThatHaveNotArrivedYet() throws Exception {
		try (ManagedEventLoopGroup group = builder(Chooser.LEAST_LOADED).build()) {
			List<HeldLoop> held = new ArrayList<>();
			for (EventExecutor loop : group) {
				held.add(HeldLoop.hold(loop));
			}
			List<ChannelFuture> burst = Stream.generate(() -> register(group)).limit(100).toList();
			held.forEach(HeldLoop::close);
			burst.forEach(ChannelFuture::syncUninterruptibly);
			assertThat(group.monitors()).allSatisfy((loop) -> assertThat(loop.snapshot().channels()).isEqualTo(25));
		}
	}

	@Test
	void leastLoadedDoesNotGiveAnEmptyLoopAWholeBurst() {
		try (ManagedEventLoopGroup group = builder(Chooser.LEAST_LOADED).build()) {
			Stream.generate(group::next)
				.limit(4)
				.toList()
				.stream()
				.filter((loop) -> !loop.toString().equals(FIRST))
				.forEach((loop) -> register(loop).syncUninterruptibly());
			assertThat(picks(group, 90).get(FIRST)).isBetween(45L, 61L);
		}
	}

	private static ChannelFuture register(EventLoopGroup group) {
		return group.register(new NioSocketChannel());
	}

	private static EventLoopGroupBuilder builder(Chooser chooser) {
		return new EventLoopGroupBuilder("test").threads(4).chooser(chooser);
	}

	private static Map<String, Long> picks(ManagedEventLoopGroup group, int count) {
		return Stream.generate(group::next)
			.limit(count)
			.collect(Collectors.groupingBy(Object::toString, Collectors.counting()));
	}

}
