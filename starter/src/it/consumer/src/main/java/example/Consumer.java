package example;

import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;

import io.eventloops.actuate.EventLoopsEndpoint;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Starts, sends traffic through each library that it was built with, prints what the
 * endpoint says then, and ends. A wrong answer ends it with an exception.
 */
@SpringBootApplication
public class Consumer {

	public static void main(String[] args) throws Exception {
		try (ConfigurableApplicationContext context = SpringApplication.run(Consumer.class, args)) {
			for (Traffic traffic : context.getBeansOfType(Traffic.class).values()) {
				traffic.send();
				System.out.println("served: " + traffic.getClass().getSimpleName());
			}
			System.out.println("endpoint: " + readEndpoint(context));
		}
	}

	private static String readEndpoint(ConfigurableApplicationContext context) throws Exception {
		String port = context.getEnvironment().getProperty("local.server.port");
		if (port == null) {
			return context.getBean(EventLoopsEndpoint.class).eventLoops().toString();
		}
		try (InputStream body = URI.create("http://127.0.0.1:" + port + "/actuator/eventloops").toURL().openStream()) {
			return new String(body.readAllBytes(), StandardCharsets.UTF_8);
		}
	}

}
