package io.eventloops.autoconfigure;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.LogCapture;
import io.netty.channel.DefaultEventLoopGroup;
import io.netty.channel.EventLoopGroup;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

@SuppressWarnings("deprecation")
class EventLoopsAutoConfigurationTests {

	private static final String[] NAMED_GROUPS = { "eventloops.groups.ingest.threads=1",
			"eventloops.groups.bulkLoad.threads=2" };

	private final ApplicationContextRunner runner = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(EventLoopsAutoConfiguration.class,
				TaskExecutionAutoConfiguration.class, TaskSchedulingAutoConfiguration.class));

	@Test
	void theBeanIsANioEventLoopGroupThatServesTraffic() {
		this.runner.withBean(Injected.class).run((context) -> {
			Injected injected = context.getBean(Injected.class);
			assertThat(injected.nio()).isSameAs(injected.any()).isSameAs(context.getBean("eventLoopGroup"));
			try (EchoServer server = new EchoServer(injected.nio())) {
				assertThat(server.echo("hello")).isEqualTo("hello");
			}
			assertThat(injected.any().submit(() -> Thread.currentThread().getName()).get())
				.matches("eventloop-default-\\d+");
		});
	}

	@Test
	void oneLineSaysWhatTheSelectorsGot() {
		try (LogCapture log = new LogCapture()) {
			this.runner.withPropertyValues("eventloops.threads=3", "eventloops.selector.disable-optimization=true")
				.run((context) -> assertThat(log.containing("Event loop group")).containsExactly(
						"INFO Event loop group 'default': 3 nio loops, selector mode plain (the optimization is disabled)"));
		}
	}

	@Test
	void namedGroupsAreInjectedByQualifierOnly() {
		this.runner.withPropertyValues(NAMED_GROUPS)
			.withBean(Injected.class)
			.withBean(Qualified.class)
			.run((context) -> {
				Qualified named = context.getBean(Qualified.class);
				assertThat(named.ingest().executorCount()).isEqualTo(1);
				assertThat(named.dashed()).isSameAs(named.camel());
				assertThat(named.dashed().settings().name()).isEqualTo("bulk-load");
				assertThat(context.getBean(Injected.class).any()).isSameAs(named.standard())
					.isSameAs(context.getBean(EventLoopGroup.class))
					.isSameAs(context.getBean("eventLoopGroup"));
				assertThat(named.dashed().monitors()).allMatch((loop) -> loop.state() == LoopState.NOT_STARTED);
			});
	}

	@Test
	void aSingleNamedGroupDoesNotTakeTheDefaultsPlace() {
		this.runner.withPropertyValues("eventloops.groups.ingest.threads=1")
			.run((context) -> assertThat(context.getBean(EventLoopGroup.class))
				.isSameAs(context.getBean("eventLoopGroup")));
	}

	@Test
	void backsOffForTheApplicationsOwnGroup() {
		this.runner.withBean("own", EventLoopGroup.class, () -> new DefaultEventLoopGroup(1)).run((context) -> {
			assertThat(context).hasSingleBean(EventLoopGroup.class).doesNotHaveBean("eventLoopGroup");
			assertThat(context.getBean(GroupRegistry.class).all()).isEmpty();
		});
	}

	@Test
	void backsOffWhenDisabled() {
		this.runner.withPropertyValues("eventloops.enabled=false", "eventloops.groups.ingest.threads=1")
			.run((context) -> assertThat(context).doesNotHaveBean(EventLoopGroup.class)
				.doesNotHaveBean(GroupRegistry.class));
	}

	@Test
	void aCustomizerHasTheLastWord() {
		this.runner.withPropertyValues("eventloops.threads=5")
			.withBean(EventLoopGroupCustomizer.class, () -> (builder) -> builder.threads(3))
			.run((context) -> assertThat(context.getBean(ManagedEventLoopGroup.class).monitors()).hasSize(3));
	}

	@Test
	void scheduledAndAsyncMethodsStayOnBootsExecutors() {
		this.runner.withUserConfiguration(Tasks.class).withBean(Jobs.class).run((context) -> {
			assertThat(context).hasBean("applicationTaskExecutor").hasBean("taskScheduler");
			Jobs jobs = context.getBean(Jobs.class);
			assertThat(jobs.scheduledThread().get()).startsWith("scheduling-");
			assertThat(jobs.asyncThread().get()).startsWith("task-");
		});
	}

	@Test
	void injectionPointsForJdkExecutorsGetWhatTheyGotBefore() {
		this.runner.withPropertyValues("eventloops.groups.ingest.threads=1")
			.withBean(ExecutorUser.class)
			.run((context) -> {
				Object boots = context.getBean("applicationTaskExecutor");
				ExecutorUser user = context.getBean(ExecutorUser.class);
				assertThat(user.one()).isSameAs(boots).isSameAs(context.getBean(Executor.class));
				assertThat(user.all()).singleElement().isSameAs(boots);
				assertThat(user.optional()).isEmpty();
				assertThat(user.provider().getIfAvailable()).isNull();
				assertThat(context.getBean("eventLoopGroup", Executor.class)).isInstanceOf(EventLoopGroup.class);
			});
	}

	@Test
	void theApplicationsOwnSchedulerStillRunsScheduledMethods() {
		this.runner.withUserConfiguration(Tasks.class)
			.withBean(Jobs.class)
			.withBean(ScheduledExecutorService.class,
					() -> Executors.newSingleThreadScheduledExecutor((task) -> new Thread(task, "own")),
					(definition) -> definition.setDestroyMethodName("shutdownNow"))
			.run((context) -> assertThat(context.getBean(Jobs.class).scheduledThread().get()).isEqualTo("own"));
	}

	@Test
	void oneBeanGivesEveryGroupAndTheWatchdog() {
		this.runner.withPropertyValues(NAMED_GROUPS).run((context) -> {
			var groups = context.getBean(EventLoopGroups.class);
			assertThat(groups.all()).extracting((group) -> group.settings().name())
				.containsExactlyInAnyOrder("default", "ingest", "bulk-load");
			assertThat(groups.nioGroup("ingest")).isSameAs(context.getBean("ingest"));
			assertThat(groups.watchdog().currentStall(groups.group("ingest").monitors().get(0))).isNull();
			assertThatIllegalArgumentException().isThrownBy(() -> groups.group("absent"))
				.withMessageContaining("bulk-load");
		});
	}

	@Test
	void aCollectionWithAWildcardGetsTheGroup() {
		this.runner.withBean(Wildcard.class)
			.run((context) -> assertThat(context.getBean(Wildcard.class).groups()).singleElement()
				.isSameAs(context.getBean("eventLoopGroup")));
	}

	@Test
	void injectionWorksWithLazyInitialization() {
		this.runner.withPropertyValues(NAMED_GROUPS)
			.withBean(Injected.class)
			.withBean(Qualified.class)
			.withInitializer(
					(context) -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
			.run(EventLoopsAutoConfigurationTests::assertInjected);
	}

	@Test
	void aChildContextUsesItsParentsGroupsAndLeavesThemOpen() {
		this.runner.withPropertyValues(NAMED_GROUPS).run((parent) -> {
			this.runner.withPropertyValues(NAMED_GROUPS)
				.withParent(parent)
				.withBean(Injected.class)
				.withBean(Qualified.class)
				.run((child) -> {
					assertInjected(child);
					assertThat(child.getBean(GroupRegistry.class)).isSameAs(parent.getBean(GroupRegistry.class));
					assertThat(child.getBean(Injected.class).any()).isSameAs(parent.getBean("eventLoopGroup"));
				});
			assertThat(parent.getBean(GroupRegistry.class).all()).hasSize(3).noneMatch(EventLoopGroup::isShuttingDown);
		});
	}

	@Test
	void aChildContextThatNamesAGroupOfItsOwnGetsIt() {
		this.runner.run((parent) -> this.runner.withPropertyValues(NAMED_GROUPS)
			.withParent(parent)
			.withBean(Injected.class)
			.withBean(Qualified.class)
			.run(EventLoopsAutoConfigurationTests::assertInjected));
	}

	private static void assertInjected(ApplicationContext context) {
		Qualified named = context.getBean(Qualified.class);
		assertThat(context.getBean(Injected.class).nio()).isSameAs(named.standard());
		assertThat(named.ingest().executorCount()).isOne();
		assertThat(named.dashed().settings().name()).isEqualTo("bulk-load");
	}

	record Wildcard(List<? extends EventLoopGroup> groups) {
	}

	record Injected(io.netty.channel.nio.NioEventLoopGroup nio, EventLoopGroup any) {
	}

	record Qualified(@Qualifier("ingest") io.netty.channel.nio.NioEventLoopGroup ingest,
			@Qualifier("bulk-load") ManagedEventLoopGroup dashed, @Qualifier("bulkLoad") EventLoopGroup camel,
			@Qualifier("default") EventLoopGroup standard) {
	}

	record ExecutorUser(Executor one, List<Executor> all, Optional<ExecutorService> optional,
			ObjectProvider<ScheduledExecutorService> provider) {
	}

	@Configuration(proxyBeanMethods = false)
	@EnableScheduling
	@EnableAsync
	static class Tasks {

	}

	static class Jobs {

		private final CompletableFuture<String> scheduledThread = new CompletableFuture<>();

		@Scheduled(fixedDelay = 60_000)
		void tick() {
			this.scheduledThread.complete(Thread.currentThread().getName());
		}

		CompletableFuture<String> scheduledThread() {
			return this.scheduledThread;
		}

		@Async
		CompletableFuture<String> asyncThread() {
			return CompletableFuture.completedFuture(Thread.currentThread().getName());
		}

	}

}
