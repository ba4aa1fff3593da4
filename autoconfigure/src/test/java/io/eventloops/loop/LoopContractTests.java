package io.eventloops.loop;

import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import io.eventloops.testing.EchoServer;
import io.eventloops.testing.ForkedJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/**
 * Runs each scenario on Netty's own loop and on ours, on each transport. What happens on
 * Netty's is checked too, so that a scenario cannot pass by observing nothing.
 */
@ParameterizedClass
@MethodSource(TestTransports.AVAILABLE)
class LoopContractTests {

	@Parameter
	Transport transport;

	@ParameterizedTest(name = "timers: {0}")
	@ValueSource(booleans = { false, true })
	void tasksAndTimersQueuedBesideBusySocketsHaveRunByTheEndOfTheTurn(boolean timers) throws Exception {
		bothObserve("0 turns ended with work left", (running) -> TurnScenarios.workBesideBusySockets(running, timers));
	}

	@Test
	void serverSentEventsFromAnotherThreadKeepUpWithBusyRequests() throws Exception {
		bothObserve("0 turns ended with events unwritten", EventStreamScenario::run);
	}

	@Test
	void aSocketWhoseHandlerQueuesTasksIsReadDuringALongBacklog() throws Exception {
		bothObserve("read during the backlog", TurnScenarios::readDuringABacklog);
	}

	@ParameterizedTest
	@CsvSource({ "EVENT, 2", "EVENT, 5000", "TIMER, 2", "TIMER, 5000", "OTHER_THREAD, 2", "OTHER_THREAD, 5000" })
	void aChainOfTasksAnswersBeforeTheEndOfInputIsSeen(TurnScenarios.Start start, int tasks) throws Exception {
		bothObserve("answer", (running) -> TurnScenarios.halfCloseDuringAChain(running, start, tasks));
	}

	@Test
	void aChainThatDoesNotEndLetsSocketsAndTimersThrough() throws Exception {
		bothObserve("ping, timer", TurnScenarios::endlessChain);
	}

	@Test
	void aChannelIsNotReadWhileItIsPaused() throws Exception {
		bothObserve("0 reads while paused, then ab, errors []", PausedReadingScenario::run);
	}

	@Test
	void aShutdownWithAQuietPeriodClosesChannelsAndEndsBeforeADistantTimer() throws Exception {
		bothObserve("ended: true, read: -1, timer cancelled: true", (running) -> {
			try (EchoServer server = running.serve(new EchoServer.Echo()); Socket socket = server.connect()) {
				Future<?> timer = running.loop().schedule(OneLoop.NOTHING, 1, TimeUnit.HOURS);
				EchoServer.echo(socket, "x");
				boolean ended = running.group()
					.shutdownGracefully(300, 5000, TimeUnit.MILLISECONDS)
					.await(30, TimeUnit.SECONDS);
				return "ended: " + ended + ", read: " + socket.getInputStream().read() + ", timer cancelled: "
						+ timer.isCancelled();
			}
		});
	}

	@Test
	void theLoopOutlivesStackOverflowsOnEveryWayIn() throws Exception {
		bothObserve("all accepted tasks ran, 0 pending, shut down", ProducerScenarios::overflowTheStack);
	}

	@ParameterizedTest
	@EnumSource
	void aProducerThatHoldsWhatTheLoopWaitsForIsNotSlowedToACrawl(ProducerScenarios.Guard guard) throws Exception {
		assumeTrue(guard.isAvailable(), "virtual threads need Java 21");
		bothObserve("all ran, with few waits", (running) -> ProducerScenarios.produceWhileHolding(running, guard));
	}

	@Test
	void blockHoundFindsNothingFromStartUpToShutdown() throws Exception {
		for (boolean ours : new boolean[] { false, true }) {
			assertThat(fork(BlockHoundScenario.class, ours, "-XX:+AllowRedefinitionToAddDeleteMethods"))
				.contains("blocking calls: [the deliberate one]");
		}
	}

	/** Netty's loop may die of it, so it sets no lower bound here. */
	@Test
	void theLoopServesAgainAfterTheHeapWasFull() throws Exception {
		assertThat(fork(SmallHeapScenarios.FullHeap.class, true, "-Xmx64m")).contains("afterwards: ping, task, timer");
	}

	/** Netty's loop runs out of memory. */
	@Test
	void aFloodOfKilobyteTasksFitsInASmallHeap() throws Exception {
		assertThat(fork(SmallHeapScenarios.Flood.class, true, "-Xmx64m", "-XX:+ExitOnOutOfMemoryError"))
			.contains("150000 tasks ran");
	}

	private void bothObserve(String expected, Scenario scenario) throws Exception {
		for (boolean ours : new boolean[] { false, true }) {
			try (Contender.Running running = new Contender(ours, this.transport).start()) {
				assertThat(scenario.run(running)).as(ours ? "on our loop" : "on Netty's loop").isEqualTo(expected);
			}
		}
	}

	private String fork(Class<?> main, boolean ours, String... options) throws Exception {
		List<String> all = new ArrayList<>(List.of(options));
		all.addAll(List.of("-Dours=" + ours, "-Dtransport=" + this.transport.name()));
		return ForkedJvm.run(main, all);
	}

	/** In a forked JVM, the loop that it was asked to use. */
	static Contender forkedContender() {
		return new Contender(Boolean.getBoolean("ours"), Transport.valueOf(System.getProperty("transport")));
	}

	private interface Scenario {

		String run(Contender.Running running) throws Exception;

	}

}
