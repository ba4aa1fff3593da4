package example;

import io.grpc.BindableService;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.protobuf.services.HealthStatusManager;

import org.springframework.context.annotation.Bean;
import org.springframework.grpc.client.GrpcChannelFactory;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/**
 * A call from Boot's gRPC client to Boot's gRPC server.
 */
@Component
class GrpcTraffic implements Traffic {

	private final GrpcChannelFactory channels;

	private final GrpcServerLifecycle server;

	GrpcTraffic(GrpcChannelFactory channels, GrpcServerLifecycle server) {
		this.channels = channels;
		this.server = server;
	}

	@Bean
	static BindableService service() {
		return new HealthStatusManager().getHealthService();
	}

	@Override
	public void send() {
		ServingStatus status = HealthGrpc
			.newBlockingStub(this.channels.createChannel("static://127.0.0.1:" + this.server.getPort()))
			.check(HealthCheckRequest.getDefaultInstance())
			.getStatus();
		Assert.state(status == ServingStatus.SERVING, "The server answered " + status);
	}

}
