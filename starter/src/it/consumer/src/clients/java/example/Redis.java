package example;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.util.Assert;

/**
 * A {@code redis-server} on a free loopback port, for as long as the application runs.
 */
@Configuration(proxyBeanMethods = false)
class Redis implements DisposableBean {

	private Process process;

	@Bean
	RedisStandaloneConfiguration redisAddress() throws IOException {
		int port;
		try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
			port = free.getLocalPort();
		}
		this.process = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", String.valueOf(port),
				"--save", "")
			.start();
		BufferedReader log = this.process.inputReader();
		Assert.state(log.lines().anyMatch((line) -> line.contains("Ready to accept")), "redis-server did not start");
		return new RedisStandaloneConfiguration("127.0.0.1", port);
	}

	@Override
	public void destroy() {
		if (this.process != null) {
			this.process.destroy();
		}
	}

}
