package io.eventloops.autoconfigure.mongodb;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

import com.mongodb.MongoClientSettings;
import com.mongodb.connection.TransportSettings;
import com.mongodb.reactivestreams.client.MongoClient;
import io.eventloops.autoconfigure.internal.BootBeans;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.NettyDefaults;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.mongodb.internal.MongoTransport;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.mongodb.autoconfigure.MongoClientSettingsBuilderCustomizer;

/**
 * Gives Boot's reactive client the group. It wraps the customizer in which Boot opens a
 * group for each client, so that none is opened for this one.
 */
final class MongoIntegration implements Integration, BeanPostProcessor {

	private static final String BOOTS_CUSTOMIZER = "nettyDriverCustomizer";

	private final ConfigurableListableBeanFactory beans;

	private volatile BooleanSupplier hasOwnTransport = () -> false;

	MongoIntegration(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public IntegrationKind kind() {
		return IntegrationKind.MONGODB;
	}

	/** Boot gives the driver a group on NIO with all of Netty's defaults. */
	@Override
	public void prepare(EventLoopGroupBuilder builder) {
		builder.threads(NettyDefaults.threads()).daemon(false).libraryPackages(List.of("com.mongodb"));
	}

	@Override
	public @Nullable String skipReason() {
		if (!BootBeans.include(this.beans, MongoClient.class) || !this.beans.containsLocalBean(BOOTS_CUSTOMIZER)) {
			return "Spring Boot has configured no reactive MongoClient on Netty";
		}
		return this.hasOwnTransport.getAsBoolean() ? "the application gives MongoClient its own TransportSettings"
				: null;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (name.equals(BOOTS_CUSTOMIZER) && bean instanceof MongoClientSettingsBuilderCustomizer boots) {
			return (MongoClientSettingsBuilderCustomizer) (builder) -> {
				if (!wire(builder)) {
					boots.customize(builder);
				}
			};
		}
		return bean;
	}

	private boolean wire(MongoClientSettings.Builder builder) {
		ManagedEventLoopGroup group = this.beans.getBean(GroupRegistry.class).groupFor(kind());
		if (group == null || !isCreatingBootsReactiveClient()) {
			return false;
		}
		TransportSettings ours = MongoTransport.on(group);
		// Asked later, when the application's customizers have had their turn.
		this.hasOwnTransport = () -> !ours.equals(builder.build().getTransportSettings());
		if (builder.build().getTransportSettings() != null) {
			return false;
		}
		builder.transportSettings(ours);
		return true;
	}

	/**
	 * Other clients, such as the blocking one, go through the same customizer. On shared
	 * loops, a call to one from a callback of the other would hang.
	 */
	private boolean isCreatingBootsReactiveClient() {
		return BootBeans.include(this.beans, MongoClient.class)
				&& Stream.of(this.beans.getBeanNamesForType(MongoClient.class, true, false))
					.anyMatch(this.beans::isCurrentlyInCreation);
	}

}
