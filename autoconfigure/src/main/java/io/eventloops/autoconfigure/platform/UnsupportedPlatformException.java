package io.eventloops.autoconfigure.platform;

/**
 * The application runs on a Spring Boot or Netty that the starter cannot work with.
 */
final class UnsupportedPlatformException extends IllegalStateException {

	UnsupportedPlatformException(String message) {
		super(message);
	}

}
