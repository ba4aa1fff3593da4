package io.eventloops.stock;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;

import com.mongodb.reactivestreams.client.MongoClient;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.lettuce.core.resource.ClientResources;
import io.netty.channel.EventLoopGroup;
import reactor.core.publisher.Mono;

import org.springframework.aot.AotDetector;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

import static io.eventloops.stock.Observations.observe;

/**
 * The application of {@link AotTests}.
 */
@EnableAutoConfiguration
class AotApplication {

	public static void main(String[] args) {
		try (ConfigurableApplicationContext context = SpringApplication.run(AotApplication.class, args)) {
			observe("aot", AotDetector.useGeneratedArtifacts());
			observe("injected", context.getBean(Injected.class).groups());
			observe("executor services", context.getBeansOfType(ExecutorService.class).keySet());
			GroupRegistry groups = context.getBean(GroupRegistry.class);
			observe("lettuce",
					context.getBean(ClientResources.class)
						.eventLoopGroupProvider()
						.allocate(EventLoopGroup.class)
						.equals(groups.group("lettuce")));
			Mono.from(context.getBean(MongoClient.class).listDatabaseNames()).block();
			observe("mongodb",
					groups.group("mongodb").monitors().stream().anyMatch((loop) -> loop.snapshot().channels() > 0));
		}
	}

	@Bean
	@SuppressWarnings("deprecation")
	Injected injected(io.netty.channel.nio.NioEventLoopGroup byType, @Qualifier("default") EventLoopGroup standard,
			@Qualifier("ingest") io.netty.channel.nio.NioEventLoopGroup ingest,
			@Qualifier("bulkLoad") ManagedEventLoopGroup bulkLoad) {
		return new Injected(Stream.of(byType, standard, ingest, bulkLoad)
			.map((group) -> ((ManagedEventLoopGroup) group).settings().name())
			.toList());
	}

	record Injected(List<String> groups) {
	}

}
