package io.eventloops.loop;

import java.net.Socket;
import java.nio.channels.Selector;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import io.eventloops.testing.EchoServer;
import io.eventloops.testing.FaultySelectors;
import io.eventloops.testing.LogCapture;
import io.eventloops.testing.SelectorModes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Rebuilds and failures to open, on the JDK's own selectors.
 */
@Tag("selector-modes")
@ParameterizedClass
@MethodSource(SelectorModes.ALL)
class RebuildTests {

	private final FaultySelectors selectors = FaultySelectors.real();

	private final LogCapture log = new LogCapture();

	private OneLoop one;

	@Parameter
	SelectorMode mode;

	@BeforeEach
	void start() {
		this.one = new OneLoop(SelectorModes.builder(this.mode).selectorProvider(this.selectors).rebuildThreshold(3));
	}

	@AfterEach
	void noSelectorIsLeftOpen() {
		this.one.close();
		this.log.close();
		assertThat(this.selectors.opened()).noneMatch(Selector::isOpen);
		assertThat(this.one.snapshot().selector().mode()).isEqualTo(this.mode);
	}

	@Test
	@Tag("sweep")
	void rebuildsUnderTrafficLoseNoByteAndNoConnection() throws Exception {
		AtomicBoolean going = new AtomicBoolean(true);
		AtomicInteger echoes = new AtomicInteger();
		try (EchoServer server = new EchoServer(this.one.group)) {
			List<CompletableFuture<Object>> clients = Stream.generate(() -> OneLoop.onNewThread(() -> {
				try (Socket staying = server.connect()) {
					for (int i = 0; going.get(); i++) {
						String text = (i + " ").repeat(1 + i % 2000);
						assertThat((i % 50 == 0) ? server.echo(text) : EchoServer.echo(staying, text)).isEqualTo(text);
						echoes.incrementAndGet();
					}
				}
				return null;
			})).limit(3).toList();
			try {
				for (int i = 1; i <= OneLoop.scaled(100, 2000); i++) {
					int wanted = i;
					int before = echoes.get();
					rebuildSelectors();
					eventually().until(() -> rebuilds() >= wanted && echoes.get() > before);
				}
			}
			finally {
				going.set(false);
			}
			clients.forEach(CompletableFuture::join);
			eventually().until(() -> this.one.snapshot().channels() == 1);
		}
	}

	@Test
	void rebuildingALoopThatHasNotStartedDoesNotStartIt() {
		rebuildSelectors();
		assertThat(this.one.monitor.state()).isEqualTo(LoopState.NOT_STARTED);
		assertThat(this.one.tasks().peak()).isZero();
	}

	@Test
	void aSelectorThatKeepsReturningEarlyIsReplaced() throws Exception {
		try (EchoServer server = new EchoServer(this.one.group); Socket socket = server.connect()) {
			Selector broken = this.selectors.latest();
			eventually().until(() -> !broken.wakeup().isOpen());
			assertThat(rebuilds()).isOne();
			assertThat(EchoServer.echo(socket, "still here")).isEqualTo("still here");
		}
	}

	@Test
	void channelsStayOnTheOldSelectorUntilAReplacementCanBeOpened() throws Exception {
		try (EchoServer server = new EchoServer(this.one.group); Socket socket = server.connect()) {
			this.selectors.openable(false);
			for (int i = 0; i < 20; i++) {
				rebuildSelectors();
				this.one.drain();
				assertThat(EchoServer.echo(socket, "old")).isEqualTo("old");
			}
			assertThat(rebuilds()).isZero();
			assertThat(this.log.containing("could not open a new selector")).hasSize(1);
			this.selectors.openable(true);
			eventually().until(() -> rebuilds() == 1);
			assertThat(EchoServer.echo(socket, "new")).isEqualTo("new");
		}
	}

	@Test
	void aLoopThatStartsWithoutASelectorRunsTasksAndRecovers() throws Exception {
		this.selectors.openable(false);
		for (int i = 0; i < 20; i++) {
			this.one.drain();
			this.one.awaitSleep();
		}
		assertThatThrownBy(() -> new EchoServer(this.one.group)).hasRootCauseMessage("Too many open files");
		assertThat(this.one.snapshot().channels()).isZero();
		assertThat(this.one.snapshot().io().selects()).isLessThan(500);
		assertThat(this.log.containing("cannot serve channels yet")).hasSize(1);
		this.selectors.openable(true);
		try (EchoServer server = new EchoServer(this.one.group)) {
			assertThat(server.echo("recovered")).isEqualTo("recovered");
		}
	}

	@Test
	void anInterruptedLoopNeitherSpinsNorRebuilds() throws Exception {
		try (EchoServer server = new EchoServer(this.one.group); Socket socket = server.connect()) {
			Thread thread = this.one.monitor.thread();
			for (int i = 0; i < 10; i++) {
				thread.interrupt();
				eventually().until(() -> !thread.isInterrupted());
				this.one.loop.submit(thread::interrupt).sync();
				assertThat(EchoServer.echo(socket, "still here")).isEqualTo("still here");
				eventually().until(() -> !thread.isInterrupted());
			}
			assertThat(this.one.snapshot().io().selects()).isLessThan(500);
			assertThat(rebuilds()).isZero();
		}
	}

	private void rebuildSelectors() {
		((ManagedNioEventLoopGroup) this.one.group).rebuildSelectors();
	}

	private long rebuilds() {
		return this.one.snapshot().selector().rebuilds();
	}

}
