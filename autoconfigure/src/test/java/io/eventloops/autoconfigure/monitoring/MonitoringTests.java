package io.eventloops.autoconfigure.monitoring;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.EventLoopsHealthIndicator;
import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.actuate.StallDescriptor;
import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.metrics.EventLoopMetrics;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.netty4.NettyEventExecutorMetrics;
import io.micrometer.core.instrument.search.MeterNotFoundException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class MonitoringTests {

	private static final String LOOP = "eventloop-default-0";

	private final ApplicationContextRunner runner = new ApplicationContextRunner()
		.withConfiguration(
				AutoConfigurations.of(EventLoopsAutoConfiguration.class, EventLoopsEndpointAutoConfiguration.class,
						EventLoopsHealthAutoConfiguration.class, EventLoopsMetricsAutoConfiguration.class))
		.withPropertyValues("eventloops.threads=1");

	private final ApplicationContextRunner exposed = this.runner
		.withPropertyValues("management.endpoints.web.exposure.include=eventloops");

	private final MeterRegistry registry = new SimpleMeterRegistry();

	@Test
	void theEndpointExistsOnlyWhereItIsExposed() {
		this.runner.run((context) -> assertThat(context).doesNotHaveBean(EventLoopsEndpoint.class));
		this.exposed.run((context) -> assertThat(context).hasSingleBean(EventLoopsEndpoint.class));
	}

	@Test
	void theLoopsWorkWithoutActuatorAndMicrometer() {
		this.exposed
			.withClassLoader(new FilteredClassLoader("org.springframework.boot.actuate",
					"org.springframework.boot.health", "io.micrometer"))
			.run((context) -> assertThat(context).hasBean("eventLoopGroup")
				.doesNotHaveBean(EventLoopsEndpoint.class)
				.doesNotHaveBean(EventLoopsHealthIndicator.class)
				.doesNotHaveBean(EventLoopMetrics.class));
	}

	@Test
	void groupsThatCodeCreatesItselfAreListedAsUnmanaged() {
		this.exposed.run((context) -> {
			EventLoopsEndpoint endpoint = context.getBean(EventLoopsEndpoint.class);
			Thread ours = context.getBean(EventLoopGroup.class).submit(Thread::currentThread).get();
			assertThat(endpoint.eventLoops().unmanaged()).doesNotContain("stray");
			EventLoopGroup stray = new MultiThreadIoEventLoopGroup(1, (Runnable loop) -> new Thread(loop, "stray"),
					NioIoHandler.newFactory());
			stray.submit(() -> "start").get();
			ours.setName("renamed");
			assertThat(endpoint.eventLoops().unmanaged()).contains("stray").doesNotContain("renamed");
			stray.shutdownGracefully(0, 0, TimeUnit.SECONDS);
			await().until(() -> !endpoint.eventLoops().unmanaged().contains("stray"));
		});
	}

	@Test
	void aSkippedIntegrationSaysWhy() {
		this.exposed.withPropertyValues("eventloops.integrations.grpc.enabled=false")
			.run((context) -> assertThat(context.getBean(EventLoopsEndpoint.class).eventLoops().integrations())
				.containsOnlyKeys("reactor-http", "reactor-tcp", "management", "lettuce", "grpc", "mongodb")
				.containsEntry("grpc", IntegrationStatus.skipped("eventloops.integrations.grpc.enabled is false")));
	}

	@Test
	void healthIsDownDuringALongStallAndRecovers() {
		this.runner.withPropertyValues("eventloops.stall.threshold=20ms", "eventloops.stall.unhealthy-after=100ms")
			.run((context) -> {
				EventLoopsHealthIndicator health = context.getBean(EventLoopsHealthIndicator.class);
				assertThat(health.health().getStatus()).isEqualTo(Status.UP);
				try (HeldLoop held = HeldLoop.hold(context.getBean(EventLoopGroup.class))) {
					await().until(() -> health.health().getStatus().equals(Status.DOWN));
					assertThat(health.health().getDetails().get(LOOP)).asString().contains("stalled", "HeldLoop.block");
				}
				await().until(() -> health.health().getStatus().equals(Status.UP));
			});
	}

	@Test
	void aShortStallIsNotUnhealthy() {
		this.runner.withPropertyValues("eventloops.stall.threshold=20ms", "eventloops.stall.unhealthy-after=1h")
			.run((context) -> {
				ManagedEventLoopGroup group = context.getBean(ManagedEventLoopGroup.class);
				try (HeldLoop held = HeldLoop.hold(group)) {
					await().until(() -> group.monitors().get(0).state() == LoopState.STALLED);
					assertThat(context.getBean(EventLoopsHealthIndicator.class).health().getStatus())
						.isEqualTo(Status.UP);
				}
			});
	}

	@Test
	void healthIsDownWhileALoopIsDead() {
		this.runner.withPropertyValues("eventloops.threads=2").run((context) -> {
			context.getBean(EventLoopGroup.class).iterator().next().shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
			assertThat(context.getBean(EventLoopsHealthIndicator.class).health()).satisfies((health) -> {
				assertThat(health.getStatus()).isEqualTo(Status.DOWN);
				assertThat(health.getDetails()).containsOnlyKeys("loops", LOOP);
			});
		});
	}

	@Test
	void bindingStartsNoLoopAndClosingRemovesTheMeters() {
		this.runner.run((context) -> {
			bind(context);
			assertThat(this.registry.get("eventloops.state").tag("state", "not-started").gauge().value()).isEqualTo(1);
			assertThat(this.registry.find("netty.allocator.memory.used").gauges()).isNotEmpty();
		});
		assertThat(this.registry.getMeters()).noneMatch((meter) -> meter.getId().getName().startsWith("eventloops"));
	}

	@Test
	void metersFollowTraffic() {
		this.runner.run((context) -> {
			bind(context);
			ManagedNioEventLoopGroup group = context.getBean(ManagedNioEventLoopGroup.class);
			try (EchoServer server = new EchoServer(group)) {
				assertThat(server.echo("hello")).isEqualTo("hello");
				await().until(() -> group.monitors().get(0).state() == LoopState.IDLE && value("channels") == 1);
				group.rebuildSelectors();
				await().until(() -> value("selector.rebuilds") == 1);
			}
			assertThat(value("selector.optimized")).isEqualTo(1);
			assertThat(new String[] { "selects", "ready.keys", "wakeups", "tasks.completed", "busy" })
				.allSatisfy((name) -> assertThat(value(name)).isPositive());
		});
	}

	@Test
	void metersFollowAStallAndItsBacklog() {
		this.runner.withPropertyValues("eventloops.stall.threshold=20ms", "eventloops.pending-tasks.max=2")
			.run((context) -> {
				bind(context);
				EventLoopGroup group = context.getBean(EventLoopGroup.class);
				try (HeldLoop held = HeldLoop.hold(group)) {
					group.submit(() -> "first");
					group.submit(() -> "second");
					assertThatExceptionOfType(RejectedExecutionException.class)
						.isThrownBy(() -> group.submit(() -> "third"));
					group.next().newSucceededFuture(null).addListener((future) -> assertThat(future).isDone());
					await().until(() -> this.registry.get("eventloops.lag").timer().max(TimeUnit.MILLISECONDS) > 50);
					await().until(() -> value("stalls") >= 1 && value("utilization") > 0.1);
					assertThat(value("tasks.pending")).isEqualTo(3);
					assertThat(value("tasks.peak")).isEqualTo(3);
					assertThat(value("tasks.high.water.mark")).isEqualTo(2);
					assertThat(value("tasks.rejected")).isEqualTo(1);
					assertThat(value("tasks.over.limit")).isEqualTo(1);
					assertThat(value("tasks.waits")).isPositive();
					assertThat(value("tasks.waited")).isGreaterThanOrEqualTo(0.01);
				}
			});
	}

	@Test
	void nettysMetersHaveASeriesForEachLoopAndStartNone() {
		this.runner.withPropertyValues("eventloops.threads=2").run((context) -> {
			bind(context);
			ManagedEventLoopGroup group = context.getBean(ManagedEventLoopGroup.class);
			assertThat(this.registry.get("netty.eventexecutor.workers").gauge().value()).isEqualTo(2);
			assertThat(this.registry.get("netty.eventexecutor.tasks.pending").gauges()).hasSize(2);
			assertThat(group.monitors()).allMatch((loop) -> loop.state() == LoopState.NOT_STARTED);
			EventExecutor first = group.iterator().next();
			try (HeldLoop held = HeldLoop.hold(first)) {
				first.submit(() -> "pending");
				assertThat(this.registry.get("netty.eventexecutor.tasks.pending").tag("name", LOOP).gauge().value())
					.isEqualTo(1);
			}
		});
	}

	@Test
	void nettysMetersThatTheApplicationBindsStayAsTheyAre() {
		MeterRegistry own = new SimpleMeterRegistry();
		try (LogCapture log = new LogCapture()) {
			this.runner.withPropertyValues("eventloops.groups.other.threads=3").run((context) -> {
				NettyEventExecutorMetrics binder = new NettyEventExecutorMetrics(
						context.getBean("eventLoopGroup", EventLoopGroup.class));
				binder.bindTo(own);
				binder.bindTo(this.registry);
				bind(context);
				assertThat(this.registry.get("netty.eventexecutor.workers").gauge().value()).isEqualTo(1);
				assertThat(this.registry.get("netty.eventexecutor.tasks.pending").gauges()).hasSize(4);
			});
			assertThat(log.containing("already registered")).isEmpty();
		}
		assertThat(this.registry.getMeters()).filteredOn((meter) -> meter.getId().getName().contains("eventexecutor"))
			.extracting(Meter::getId)
			.hasSameElementsAs(own.getMeters().stream().map(Meter::getId).toList());
	}

	@Test
	void heldTimeIsMeteredForGroupsAndUnmanagedPools() {
		this.exposed.withPropertyValues("eventloops.stall.threshold=100ms").run((context) -> {
			bind(context);
			EventLoopGroup stray = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("lettuce-stray"),
					NioIoHandler.newFactory());
			try (HeldLoop ours = HeldLoop.hold(context.getBean(EventLoopGroup.class));
					HeldLoop theirs = HeldLoop.hold(stray)) {
				await().ignoreException(MeterNotFoundException.class).untilAsserted(() -> {
					assertThat(count("eventloops.held", "group", "default")).isPositive();
					assertThat(count("eventloops.unmanaged.held", "pool", "lettuce-stray")).isPositive();
					assertThat(count("eventloops.unmanaged.stalls", "pool", "lettuce-stray")).isEqualTo(1);
				});
				assertThat(context.getBean(EventLoopsEndpoint.class).eventLoops().unmanagedPools())
					.filteredOn((pool) -> pool.name().equals("lettuce-stray"))
					.singleElement()
					.satisfies((pool) -> {
						assertThat(pool.library()).isEqualTo("Lettuce");
						assertThat(pool.loops()).isEqualTo(1);
						assertThat(pool.currentStalls()).hasSize(1).allMatch(StallDescriptor::unmanaged);
					});
			}
			finally {
				stray.shutdownGracefully(0, 0, TimeUnit.SECONDS);
			}
		});
	}

	private double count(String name, String tag, String value) {
		return this.registry.get(name).tag(tag, value).functionCounter().count();
	}

	private void bind(ApplicationContext context) {
		context.getBeanProvider(MeterBinder.class).forEach((binder) -> binder.bindTo(this.registry));
	}

	private double value(String name) {
		return this.registry.get("eventloops." + name)
			.tags("group", "default", "loop", LOOP)
			.meter()
			.measure()
			.iterator()
			.next()
			.getValue();
	}

}
