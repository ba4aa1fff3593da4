package io.eventloops.loop;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

import io.netty.resolver.DefaultAddressResolverGroup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reactor Netty's server, client and pool, all on a loop whose queue is full.
 */
@ExtendWith(NoLeaks.class)
@ParameterizedClass
@EnumSource(FullLoop.Caller.class)
class FullQueueReactorTests {

	private static final Flux<String> LINES = Flux.range(0, 200).map((line) -> line + "\n");

	private final ConnectionProvider poolOfOne = ConnectionProvider.builder("one")
		.maxConnections(1)
		.pendingAcquireMaxCount(-1)
		.build();

	private final Scheduler elsewhere = Schedulers.newSingle("elsewhere");

	private final CountDownLatch hanging = new CountDownLatch(1);

	private FullLoop full;

	private DisposableServer server;

	private HttpClient client;

	@Parameter
	FullLoop.Caller caller;

	@BeforeEach
	void start() {
		this.full = new FullLoop(this.caller);
		LoopResources loops = (useNative) -> this.full.group;
		Scheduler source = this.caller.name().startsWith("OUTSIDE") ? this.elsewhere : Schedulers.immediate();
		this.server = HttpServer.create()
			.host("127.0.0.1")
			.runOn(loops, false)
			.route((routes) -> routes.get("/one", (in, out) -> out.sendString(Mono.just("one").publishOn(source)))
				.get("/many", (in, out) -> out.sendString(LINES.publishOn(source)))
				.get("/hang", (in, out) -> Mono.fromRunnable(this.hanging::countDown).then(Mono.never())))
			.bindNow();
		this.client = HttpClient.create(this.poolOfOne)
			.runOn(loops, false)
			.resolver(DefaultAddressResolverGroup.INSTANCE)
			.remoteAddress(this.server::address);
	}

	@AfterEach
	void stop() {
		this.poolOfOne.disposeLater().block(Duration.ofSeconds(30));
		this.server.disposeNow(Duration.ofSeconds(30));
		this.elsewhere.dispose();
		this.full.close();
	}

	@Test
	void responsesArriveWhole() throws Exception {
		assertThat(get("/one").get()).isEqualTo("one");
		assertThat(get("/many").get()).isEqualTo(LINES.collect(Collectors.joining()).block());
	}

	@Test
	void thePoolKeepsItsOnlySlotThroughAcquiresAndCancels() throws Exception {
		Future<String> holding = get("/hang");
		this.hanging.await();
		Future<String> waiting = get("/one");
		Future<String> behind = get("/one");
		this.full.call(() -> waiting.cancel(true) && holding.cancel(true));
		assertThat(behind.get()).isEqualTo("one");
		for (int i = 0; i < 50; i++) {
			// Never answered, so that its cancel cannot come after the connection has
			// moved on.
			Future<String> racing = get("/hang");
			this.full.call(() -> racing.cancel(true));
			assertThat(get("/one").get()).isEqualTo("one");
		}
	}

	private CompletableFuture<String> get(String path) throws Exception {
		return this.full.call(() -> this.client.get().uri(path).responseContent().aggregate().asString().toFuture());
	}

}
