package io.eventloops.sample.pubsub;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.sample.testing.LineClient;

import org.springframework.beans.factory.support.StaticListableBeanFactory;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A server on two loops, which take turns with its clients.
 */
final class ServerFixture implements AutoCloseable {

	static final int MAX_LINE = 1100;

	final ManagedNioEventLoopGroup group = new EventLoopGroupBuilder("test").threads(2).build();

	final PubSubServer server;

	private final List<LineClient> clients = new ArrayList<>();

	ServerFixture(Duration slowTimeout) {
		this.server = new PubSubServer(this.group, new StaticListableBeanFactory(),
				new PubSubProperties(InetAddress.getLoopbackAddress(), 0, MAX_LINE, 2, slowTimeout, null));
		this.server.start();
	}

	LineClient connect() throws IOException {
		LineClient client = new LineClient(this.server.address().getPort());
		this.clients.add(client);
		assertThat(client.ask("PING")).isEqualTo("PONG");
		return client;
	}

	LineClient subscribe(String topic) throws IOException {
		LineClient client = connect();
		assertThat(client.ask("SUB " + topic)).isEqualTo("OK");
		return client;
	}

	int connections() {
		return this.group.monitors().stream().mapToInt((loop) -> loop.snapshot().channels()).sum() - 1;
	}

	@Override
	public void close() throws IOException {
		for (LineClient client : this.clients) {
			client.close();
		}
		this.server.stop();
		this.group.close();
	}

}
