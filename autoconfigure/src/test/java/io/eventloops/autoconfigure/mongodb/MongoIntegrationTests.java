package io.eventloops.autoconfigure.mongodb;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

import com.mongodb.MongoClientSettings;
import com.mongodb.ServerAddress;
import com.mongodb.connection.TransportSettings;
import com.mongodb.reactivestreams.client.MongoClient;
import com.mongodb.reactivestreams.client.MongoCollection;
import de.bwaldvogel.mongo.MongoServer;
import de.bwaldvogel.mongo.backend.memory.MemoryBackend;
import io.eventloops.autoconfigure.IntegrationContract;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.Transport;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.mongodb.autoconfigure.MongoClientSettingsBuilderCustomizer;
import org.springframework.boot.mongodb.autoconfigure.MongoReactiveAutoConfiguration;
import org.springframework.boot.mongodb.autoconfigure.ReactiveMongoClientFactory;
import org.springframework.boot.test.context.runner.AbstractApplicationContextRunner;
import org.springframework.context.ApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class MongoIntegrationTests extends IntegrationContract {

	private static final MongoServer server = new MongoServer(new MemoryBackend());

	@BeforeAll
	static void startServer() {
		server.bind("127.0.0.1", 0);
	}

	@AfterAll
	static void stopServer() {
		server.shutdownNow();
	}

	@Override
	protected IntegrationKind kind() {
		return IntegrationKind.MONGODB;
	}

	@Override
	protected <R extends AbstractApplicationContextRunner<R, ?, ?>> R withLibrary(R runner) {
		return runner
			.withConfiguration(
					AutoConfigurations.of(EventLoopsMongoAutoConfiguration.class, MongoReactiveAutoConfiguration.class))
			.withPropertyValues("spring.mongodb.uri=mongodb://127.0.0.1:" + server.getLocalAddress().getPort());
	}

	@Override
	protected String stockThreadName() {
		return "multiThreadIoEventLoopGroup";
	}

	@Override
	protected Transport stockTransport() {
		return Transport.NIO;
	}

	@Override
	protected void call(ApplicationContext context) {
		insertAndCount(context.getBean(MongoClient.class));
	}

	@ParameterizedTest
	@EnumSource
	void runsOnAGroupOfAnyTransport(Transport transport) {
		assumeTrue(transport.isAvailable(), transport + " is not available");
		runner().withPropertyValues("eventloops.groups.mongodb.transport=" + transport)
			.run((context) -> assertCallsOn(context, "mongodb"));
	}

	@Test
	void transportSettingsOfACustomizerWin() {
		runner()
			.withBean(MongoClientSettingsBuilderCustomizer.class,
					() -> (builder) -> builder.transportSettings(TransportSettings.asyncBuilder().build()))
			.run((context) -> assertCallsButIsSkipped(context, "its own TransportSettings"));
	}

	@Test
	void transportSettingsOfASettingsBeanWin() {
		MongoClientSettings settings = MongoClientSettings.builder()
			.applyToClusterSettings((cluster) -> cluster.hosts(List.of(new ServerAddress(server.getLocalAddress()))))
			.transportSettings(TransportSettings.asyncBuilder().build())
			.build();
		runner().withBean(MongoClientSettings.class, () -> settings)
			.run((context) -> assertCallsButIsSkipped(context, "its own TransportSettings"));
	}

	@Test
	void anotherClientFromBootsCustomizersKeepsLoopsOfItsOwn() {
		runner().run((context) -> {
			List<MongoClientSettingsBuilderCustomizer> customizers = context
				.getBeanProvider(MongoClientSettingsBuilderCustomizer.class)
				.orderedStream()
				.toList();
			try (MongoClient other = new ReactiveMongoClientFactory(customizers)
				.createMongoClient(context.getBean(MongoClientSettings.class))) {
				assertThat(insertAndCount(other)).startsWith(stockThreadName());
			}
			assertCallsOn(context, "mongodb");
		});
	}

	/** Returns the name of the thread that read the last answer. */
	private static String insertAndCount(MongoClient client) {
		AtomicReference<String> thread = new AtomicReference<>();
		MongoCollection<Document> collection = client.getDatabase("test").getCollection(UUID.randomUUID().toString());
		Mono<Long> count = Mono.from(collection.insertOne(new Document())).then(Mono.from(collection.countDocuments()));
		assertThat(count.doOnNext((unused) -> thread.set(Thread.currentThread().getName()))
			.toFuture()
			.orTimeout(30, TimeUnit.SECONDS)
			.join()).isOne();
		return thread.get();
	}

}
