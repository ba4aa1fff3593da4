package io.eventloops.benchmark;

import java.util.concurrent.atomic.AtomicLong;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/**
 * A WebFlux application with 20 routes, of which one sleeps and one computes, that
 * measures its own watchdog.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class HoldsApplication {

	static final int QUICK_ROUTES = 18;

	static final int SLEEP_MILLIS = 8;

	static final AtomicLong sleptNanos = new AtomicLong();

	public static void main(String[] args) throws Exception {
		try (ConfigurableApplicationContext context = SpringApplication.run(HoldsApplication.class,
				"--spring.config.name=none", "--server.address=127.0.0.1", "--server.port=0",
				"--logging.config=classpath:benchmark-logging.xml")) {
			new HoldsMeasurements(context).run();
		}
		UnmanagedWork.manyThreads();
		System.exit(0);
	}

	@Bean
	RouterFunction<ServerResponse> routes() {
		RouterFunctions.Builder routes = RouterFunctions.route();
		for (int i = 0; i < QUICK_ROUTES; i++) {
			routes.GET("/hello/" + i, (request) -> ServerResponse.ok().bodyValue("hello"));
		}
		return routes.GET("/sleep", (request) -> ServerResponse.ok().bodyValue(sleep()))
			.GET("/compute", (request) -> ServerResponse.ok().bodyValue(compute()))
			.build();
	}

	private static String sleep() {
		long start = System.nanoTime();
		Stopwatch.pause(SLEEP_MILLIS);
		sleptNanos.addAndGet(System.nanoTime() - start);
		return "slept";
	}

	/** A fixed amount of work, of several times the hold threshold. */
	private static String compute() {
		long hash = System.nanoTime();
		for (int i = 0; i < 6_000_000; i++) {
			hash = (hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L;
		}
		return Long.toString(hash);
	}

}
