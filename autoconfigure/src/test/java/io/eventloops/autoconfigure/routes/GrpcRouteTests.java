package io.eventloops.autoconfigure.routes;

import java.time.Duration;
import java.util.concurrent.Executor;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.HoldDescriptor;
import io.grpc.BindableService;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import org.junit.jupiter.api.Test;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.grpc.server.autoconfigure.GrpcServerExecutorProvider;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class GrpcRouteTests {

	private static final MethodDescriptor<HealthCheckRequest, HealthCheckResponse> HAND_WRITTEN = HealthGrpc
		.getCheckMethod()
		.toBuilder()
		.setFullMethodName("example.Prices/LookUp")
		.build();

	@Test
	void aHoldShowsItsMethodInGeneratedAndHandWrittenServices() {
		try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Application.class)
			.web(WebApplicationType.NONE)
			.properties("spring.grpc.server.address=127.0.0.1", "spring.grpc.server.port=0",
					"spring.grpc.server.health.enabled=false", "management.endpoints.web.exposure.include=eventloops")
			.run()) {
			ManagedChannel channel = NettyChannelBuilder
				.forAddress("127.0.0.1", context.getBean(GrpcServerLifecycle.class).getPort())
				.usePlaintext()
				.build();
			try {
				await().atMost(Duration.ofSeconds(60)).untilAsserted(() -> {
					HealthCheckRequest request = HealthCheckRequest.getDefaultInstance();
					HealthGrpc.newBlockingStub(channel).check(request);
					ClientCalls.blockingUnaryCall(channel, HAND_WRITTEN, CallOptions.DEFAULT, request);
					assertThat(context.getBean(EventLoopsEndpoint.class).eventLoops().holds())
						.filteredOn((hold) -> hold.group().equals("grpc"))
						.extracting(HoldDescriptor::route)
						.contains("grpc.health.v1.Health/Check", "example.Prices/LookUp");
				});
			}
			finally {
				channel.shutdownNow();
			}
		}
	}

	private static void answerSlowly(StreamObserver<HealthCheckResponse> answer) {
		WebFluxRouteTests.sleep();
		answer.onNext(HealthCheckResponse.getDefaultInstance());
		answer.onCompleted();
	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	static class Application {

		@Bean
		GrpcServerExecutorProvider onTheLoop() {
			Executor direct = Runnable::run;
			return () -> direct;
		}

		@Bean
		BindableService generated() {
			return new HealthGrpc.HealthImplBase() {

				@Override
				public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> answer) {
					answerSlowly(answer);
				}

			};
		}

		@Bean
		BindableService handWritten() {
			return () -> ServerServiceDefinition.builder("example.Prices")
				.addMethod(HAND_WRITTEN, ServerCalls.asyncUnaryCall((request, answer) -> answerSlowly(answer)))
				.build();
		}

	}

}
