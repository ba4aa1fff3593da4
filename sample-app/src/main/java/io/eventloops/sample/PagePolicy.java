package io.eventloops.sample;

import reactor.core.publisher.Mono;

import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;

/**
 * Tells the browser that the page loads nothing from outside, and that no other site may
 * frame it to get its buttons pressed.
 */
@Component
final class PagePolicy implements WebFilter {

	@Override
	public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
		exchange.getResponse()
			.getHeaders()
			.set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'self'");
		return chain.filter(exchange);
	}

}
