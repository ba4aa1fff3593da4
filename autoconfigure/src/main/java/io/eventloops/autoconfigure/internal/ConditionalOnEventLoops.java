package io.eventloops.autoconfigure.internal;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import io.eventloops.autoconfigure.internal.properties.IntegrationKind;

import org.springframework.context.annotation.Conditional;

/**
 * Matches unless {@code eventloops.enabled}, or that of a listed integration, is false.
 * With {@code eventloops.observe-only}, no integration matches. Unlike a plain property
 * condition it refuses a value that is neither true nor false.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.TYPE, ElementType.METHOD })
@Conditional(OnEventLoopsCondition.class)
public @interface ConditionalOnEventLoops {

	/**
	 * Lists integrations that must be enabled as well.
	 * @return the integrations
	 */
	IntegrationKind[] value() default {};

}
