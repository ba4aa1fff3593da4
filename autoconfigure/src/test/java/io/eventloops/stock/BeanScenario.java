package io.eventloops.stock;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

import static io.eventloops.stock.Observations.observe;

/**
 * What other starters and lookups by type find. The starters are ordered last.
 */
final class BeanScenario {

	private BeanScenario() {
	}

	public static void main(String[] args) throws Exception {
		for (boolean lazy : List.of(false, true)) {
			for (Class<?> application : List.of(WithScheduling.class, WithOwnBeans.class)) {
				try (ConfigurableApplicationContext context = new SpringApplicationBuilder(application)
					.web(WebApplicationType.NONE)
					.lazyInitialization(lazy)
					.run(args)) {
					inspect(context, application.getSimpleName() + (lazy ? ", lazy: " : ": "));
				}
			}
		}
	}

	private static void inspect(ConfigurableApplicationContext context, String prefix) throws Exception {
		for (Class<?> type : List.of(Executor.class, ExecutorService.class, ScheduledExecutorService.class)) {
			observe(prefix + "beans of " + type.getSimpleName(), new TreeSet<>(context.getBeansOfType(type).keySet()));
			observe(prefix + "provided " + type.getSimpleName(),
					context.getBeanProvider(type).stream().map((bean) -> bean.getClass().getName()).sorted().toList());
		}
		if (context.containsBean("job")) {
			observe(prefix + "thread of a job",
					context.getBean(SchedulingStarter.Job.class).thread.get(30, TimeUnit.SECONDS));
			context.getBeansOfType(EventLoopGroup.class);
			observe(prefix + "post-processed", context.getBean(ExecutorCollector.class).names);
		}
		else {
			observe(prefix + "groups",
					context.getBeansOfType(EventLoopGroup.class).values().stream().map(Object::getClass).toList());
		}
	}

	@EnableAutoConfiguration
	@ImportAutoConfiguration(SchedulingStarter.class)
	static class WithScheduling {

	}

	@EnableAutoConfiguration
	@ImportAutoConfiguration(OwnBeansStarter.class)
	static class WithOwnBeans {

	}

	@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
	@EnableScheduling
	static class SchedulingStarter {

		@Bean
		static ExecutorCollector executorCollector() {
			return new ExecutorCollector();
		}

		@Bean
		Job job() {
			return new Job();
		}

		static class Job {

			private final CompletableFuture<String> thread = new CompletableFuture<>();

			@Scheduled(fixedRate = 60_000)
			void run() {
				this.thread.complete(Thread.currentThread().getName().replaceAll("\\d+", "n"));
			}

		}

	}

	@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
	static class OwnBeansStarter {

		@Bean(destroyMethod = "shutdownNow")
		@ConditionalOnMissingBean
		ScheduledExecutorService scheduler() {
			return Executors.newSingleThreadScheduledExecutor();
		}

		@Bean(destroyMethod = "shutdownNow")
		@ConditionalOnMissingBean
		EventLoopGroup eventLoopGroup(ScheduledExecutorService scheduler) {
			return new MultiThreadIoEventLoopGroup(1,
					Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
		}

	}

	/** Stands for the post-processors that wrap every executor for tracing. */
	static class ExecutorCollector implements BeanPostProcessor {

		private final Set<String> names = new TreeSet<>();

		@Override
		public Object postProcessAfterInitialization(Object bean, String name) {
			if (bean instanceof Executor) {
				this.names.add(name);
			}
			return bean;
		}

	}

}
