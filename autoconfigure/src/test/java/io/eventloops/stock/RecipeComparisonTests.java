package io.eventloops.stock;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.eventloops.testing.RabbitServer;
import io.eventloops.testing.RedisServer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class RecipeComparisonTests {

	@TempDir
	Path directory;

	@TestFactory
	Stream<DynamicNode> redisson() throws Exception {
		try (RedisServer redis = new RedisServer()) {
			return comparison("redisson", redis.port()).run(Comparison.Natives.EPOLL);
		}
	}

	@TestFactory
	Stream<DynamicNode> aws() throws Exception {
		HttpServer stub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		stub.createContext("/", RecipeComparisonTests::answerLikeSqs);
		stub.start();
		// Nothing is read from the machine's own AWS files or its metadata service.
		String absent = this.directory.resolve("absent").toString();
		try {
			return comparison("aws", stub.getAddress().getPort()).environment("AWS_EC2_METADATA_DISABLED", "true")
				.environment("AWS_CONFIG_FILE", absent)
				.environment("AWS_SHARED_CREDENTIALS_FILE", absent)
				.run(Comparison.Natives.EPOLL);
		}
		finally {
			stub.stop(0);
		}
	}

	@TestFactory
	Stream<DynamicNode> rabbit() throws Exception {
		try (RabbitServer rabbit = new RabbitServer(this.directory)) {
			return comparison("rabbit", rabbit.port()).run(Comparison.Natives.EPOLL);
		}
	}

	private static Comparison comparison(String library, int port) {
		return new Comparison(RecipeScenario.class).without(
				"grpc|data-redis|lettuce|mongo|rsocket|r2dbc|prometheus|testsuite|tomcat|web|servlet|devtools|opentelemetry|blockhound|actuator|reactor-netty|restclient|boot-http")
			.jvmOptions("-Dlibrary=" + library, "-Dlibrary.port=" + port);
	}

	private static void answerLikeSqs(HttpExchange exchange) throws IOException {
		boolean known = exchange.getRequestHeaders().getFirst("X-Amz-Target").endsWith("ListQueues");
		byte[] body = (known ? "{\"QueueUrls\":[\"orders\"]}"
				: "{\"__type\":\"QueueDoesNotExist\",\"message\":\"absent\"}")
			.getBytes(StandardCharsets.UTF_8);
		exchange.getRequestBody().readAllBytes();
		exchange.sendResponseHeaders(known ? 200 : 400, body.length);
		exchange.getResponseBody().write(body);
		exchange.close();
	}

}
