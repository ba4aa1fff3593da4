package io.eventloops.autoconfigure;

import java.util.Map;

import io.netty.channel.EventLoopGroup;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

import static org.assertj.core.api.Assertions.assertThat;

@SpringJUnitConfig
@DirtiesContext
class MockedGroupTests {

	@MockitoBean
	private EventLoopGroup mock;

	@Test
	void aMockTakesThePlaceOfTheBean(@Autowired ApplicationContext context) {
		assertThat(context.getBeansOfType(EventLoopGroup.class)).isEqualTo(Map.of("eventLoopGroup", this.mock));
	}

	@Configuration(proxyBeanMethods = false)
	@ImportAutoConfiguration(EventLoopsAutoConfiguration.class)
	static class Application {

	}

}
