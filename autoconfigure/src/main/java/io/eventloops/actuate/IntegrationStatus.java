package io.eventloops.actuate;

import org.jspecify.annotations.Nullable;

/**
 * Whether a library runs on the starter's loops.
 *
 * @param status {@code wired} or {@code skipped}
 * @param group the group that it runs on, if it is wired
 * @param reason why not, if it is skipped
 */
public record IntegrationStatus(String status, @Nullable String group, @Nullable String reason) {

	/**
	 * Describes a library that runs on a group.
	 * @param group the group's name
	 * @return the status
	 */
	public static IntegrationStatus wired(String group) {
		return new IntegrationStatus("wired", group, null);
	}

	/**
	 * Describes a library that is left alone.
	 * @param reason why
	 * @return the status
	 */
	public static IntegrationStatus skipped(String reason) {
		return new IntegrationStatus("skipped", null, reason);
	}

}
