package io.eventloops.autoconfigure;

import java.util.stream.Stream;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.GroupDescriptor;
import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.actuate.LoopDescriptor;
import io.eventloops.actuate.StallDescriptor;
import io.eventloops.actuate.StallSiteDescriptor;
import io.eventloops.autoconfigure.internal.properties.EventLoopsProperties;
import io.eventloops.autoconfigure.internal.properties.GroupProperties;
import org.junit.jupiter.api.Test;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.annotation.ReflectiveRuntimeHintsRegistrar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

class RuntimeHintsTests {

	private final RuntimeHints hints = new RuntimeHints();

	@Test
	void theSelectorsFieldsAreHinted() throws Exception {
		new EventLoopsRuntimeHints().registerHints(this.hints, null);
		Class<?> selector = Class.forName("sun.nio.ch.SelectorImpl");
		assertThat(this.hints).matches(reflection().onFieldAccess(selector, "selectedKeys"))
			.matches(reflection().onFieldAccess(selector, "publicSelectedKeys"));
	}

	@Test
	void thePropertiesAreHinted() {
		new EventLoopsRuntimeHints().registerHints(this.hints, null);
		assertRecordsAreHinted(GroupProperties.class, GroupProperties.Selector.class,
				GroupProperties.PendingTasks.class, GroupProperties.Stall.class, GroupProperties.Shutdown.class,
				EventLoopsProperties.Integrations.class, EventLoopsProperties.Integration.class);
	}

	@Test
	void everythingInTheEndpointsAnswerIsHinted() {
		new ReflectiveRuntimeHintsRegistrar().registerRuntimeHints(this.hints, EventLoopsEndpoint.class);
		assertRecordsAreHinted(EventLoopsEndpoint.EventLoopsDescriptor.class, GroupDescriptor.class,
				LoopDescriptor.class, LoopDescriptor.Selector.class, StallDescriptor.class, StallSiteDescriptor.class,
				IntegrationStatus.class);
	}

	private void assertRecordsAreHinted(Class<?>... records) {
		assertThat(records).allSatisfy((record) -> {
			assertThat(this.hints).matches(reflection().onConstructorInvocation(record.getDeclaredConstructors()[0]));
			Stream.of(record.getRecordComponents())
				.forEach((component) -> assertThat(this.hints)
					.matches(reflection().onMethodInvocation(component.getAccessor())));
		});
	}

}
