package io.eventloops.benchmark;

import java.util.concurrent.locks.LockSupport;

import com.netflix.concurrency.limits.Limiter;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import reactor.netty.Connection;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;

/**
 * The WebFlux application that is overloaded. Arguments: the number of loops, whether
 * they are native, and then Boot's.
 */
@EnableAutoConfiguration
class OverloadApplication {

	static final String PORT = "PORT ";

	public static void main(String[] args) {
		System.setProperty("reactor.netty.ioWorkerCount", args[0]);
		System.setProperty("reactor.netty.native", args[1]);
		ConfigurableApplicationContext context = SpringApplication.run(OverloadApplication.class, args);
		System.out.println(PORT + context.getEnvironment().getProperty("local.server.port"));
	}

	@Bean
	RouterFunction<ServerResponse> routes() {
		return RouterFunctions.route()
			.GET("/work/{how}/{micros}/{until}", (request) -> ServerResponse.ok().bodyValue(work(request)))
			.GET("/loop", (request) -> ServerResponse.ok().bodyValue(describeLoop(request)))
			.build();
	}

	/** A backlog that outlives its run costs nothing, so the next run can start soon. */
	private static String work(ServerRequest request) {
		long end = System.nanoTime() + 1000 * Long.parseLong(request.pathVariable("micros"));
		boolean sleeps = request.pathVariable("how").equals("sleep");
		if (System.currentTimeMillis() < Long.parseLong(request.pathVariable("until"))) {
			while (System.nanoTime() < end) {
				if (sleeps) {
					LockSupport.parkNanos(end - System.nanoTime());
				}
			}
		}
		return "done";
	}

	private static String describeLoop(ServerRequest request) {
		Connection connection = ServerHttpRequestDecorator.getNativeRequest(request.exchange().getRequest());
		return Thread.currentThread().getName() + " " + connection.channel().getClass().getSimpleName();
	}

	@Bean
	@ConditionalOnBooleanProperty("concurrency-limits")
	WebFilter concurrencyLimit() {
		Limiter<ServerWebExchange> limiter = SimpleLimiter.newBuilder().limit(Gradient2Limit.newDefault()).build();
		return (exchange, chain) -> limiter.acquire(exchange)
			.map((permit) -> chain.filter(exchange)
				.doOnSuccess((nothing) -> permit.onSuccess())
				.doOnError((error) -> permit.onIgnore())
				.doOnCancel(permit::onDropped))
			.orElseGet(() -> {
				exchange.getResponse().setStatusCode(HttpStatus.SERVICE_UNAVAILABLE);
				return exchange.getResponse().setComplete();
			});
	}

}
