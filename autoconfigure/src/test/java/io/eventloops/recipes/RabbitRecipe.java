package io.eventloops.recipes;

import com.rabbitmq.client.ConnectionFactory;
import io.netty.channel.EventLoopGroup;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The manual's recipe for RabbitMQ's Java client.
 */
@Configuration(proxyBeanMethods = false)
public class RabbitRecipe {

	@Bean
	ConnectionFactory rabbitConnections(@Qualifier("rabbit") EventLoopGroup group) {
		ConnectionFactory factory = new ConnectionFactory();
		factory.netty().eventLoopGroup(group);
		return factory;
	}

}
