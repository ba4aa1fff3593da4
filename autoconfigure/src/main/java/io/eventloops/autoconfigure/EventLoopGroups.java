package io.eventloops.autoconfigure;

import java.util.Collection;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.watchdog.Watchdog;

/**
 * A bean that gives every group of an application context, those of the integrations
 * included, and their watchdog. The context closes them.
 */
public final class EventLoopGroups {

	private final GroupRegistry registry;

	EventLoopGroups(GroupRegistry registry) {
		this.registry = registry;
	}

	/**
	 * Returns every group.
	 * @return the groups, the default one first
	 */
	public Collection<ManagedEventLoopGroup> all() {
		return this.registry.all();
	}

	/**
	 * Returns a group by name.
	 * @param name its name
	 * @return the group
	 * @throws IllegalArgumentException if there is none of that name
	 */
	public ManagedEventLoopGroup group(String name) {
		return this.registry.group(name);
	}

	/**
	 * Returns an NIO group by name.
	 * @param name its name
	 * @return the group
	 * @throws IllegalArgumentException if there is no NIO group of that name
	 */
	public ManagedNioEventLoopGroup nioGroup(String name) {
		if (group(name) instanceof ManagedNioEventLoopGroup group) {
			return group;
		}
		throw new IllegalArgumentException("The group '" + name + "' does not use the nio transport");
	}

	/**
	 * Returns the watchdog of the groups.
	 * @return the running watchdog
	 */
	public Watchdog watchdog() {
		return this.registry.watchdog();
	}

}
