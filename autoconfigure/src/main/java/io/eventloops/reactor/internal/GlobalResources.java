package io.eventloops.reactor.internal;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

import io.eventloops.loop.ManagedEventLoopGroup;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.HttpResources;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpResources;

/**
 * The one owner of {@code HttpResources} or {@code TcpResources}, on which Reactor Netty
 * runs whatever was given no loops. They run on the groups of the first application that
 * joins, until the last one has left.
 */
public final class GlobalResources {

	private static final GlobalResources TCP = new GlobalResources("tcp", TcpResources::get);

	private final String name;

	private final Supplier<TcpResources> resources;

	private final CurrentResolver resolver;

	private final Set<Object> users = new HashSet<>();

	private final Set<Object> running = new HashSet<>();

	private @Nullable Groups groups;

	private GlobalResources(String name, Supplier<TcpResources> resources) {
		this.name = name;
		this.resources = resources;
		this.resolver = new CurrentResolver(resources);
	}

	/**
	 * Returns the owner for HTTP clients and servers. Needs {@code reactor-netty-http}.
	 * @return the JVM's instance
	 */
	public static GlobalResources http() {
		return Http.INSTANCE;
	}

	/**
	 * Returns the owner for TCP clients and servers.
	 * @return the JVM's instance
	 */
	public static GlobalResources tcp() {
		return TCP;
	}

	/**
	 * Tells whether the application has set loops of its own, which are left in place.
	 * @return whether it has
	 */
	public boolean hasCustomLoops() {
		LoopResources loops = ResourcesFields.loopsOf(this.resources.get());
		return !(loops instanceof IntegrationLoops) && !isReactorsDefault(loops);
	}

	/** The text has every setting of Reactor's loops, which have no other accessor. */
	private boolean isReactorsDefault(LoopResources loops) {
		return loops.toString().equals(LoopResources.create("reactor-" + this.name).toString());
	}

	/**
	 * Counts an application as a running user. Open connections stay where they are.
	 * @param user the application
	 * @param usersGroups asked only if it is the first
	 */
	public synchronized void start(Object user, Supplier<Groups> usersGroups) {
		this.users.add(user);
		this.running.add(user);
		if (this.groups == null) {
			this.groups = usersGroups.get();
		}
		install();
	}

	/**
	 * Counts a user as stopped.
	 * @param user the application
	 * @param ifLast what to run if no other user is running; it may dispose of the
	 * resources
	 */
	public synchronized void stop(Object user, Runnable ifLast) {
		this.running.remove(user);
		if (this.running.isEmpty()) {
			this.resolver.close();
			ifLast.run();
			// Beans may still call out, such as when they are destroyed.
			install();
		}
	}

	/**
	 * Removes a user. After the last one, Reactor is back on its own loops.
	 * @param user the application
	 */
	public synchronized void leave(Object user) {
		this.running.remove(user);
		this.users.remove(user);
		Groups used = this.groups;
		if (used != null && this.users.isEmpty()) {
			this.groups = null;
			TcpResources current = this.resources.get();
			if (ResourcesFields.loopsOf(current) instanceof IntegrationLoops installed) {
				ResourcesFields.replace(current, this.name, installed.reactorsLoops(), null);
			}
			this.resolver.close();
			used.release().run();
		}
	}

	private void install() {
		TcpResources current = this.resources.get();
		LoopResources loops = ResourcesFields.loopsOf(current);
		if (this.groups != null && isReactorsDefault(loops)) {
			ResourcesFields.replace(current, this.name,
					new IntegrationLoops(this.groups.workers(), this.groups.acceptors(), loops), this.resolver);
			this.resolver.close();
		}
	}

	/**
	 * The groups that the first user provides.
	 *
	 * @param workers the group that serves connections
	 * @param acceptors the group that accepts them, or {@code null} if the workers do
	 * @param release run when the groups are no longer needed
	 */
	public record Groups(ManagedEventLoopGroup workers, @Nullable ManagedEventLoopGroup acceptors, Runnable release) {
	}

	/** Loaded only on demand, because its library is optional. */
	private static final class Http {

		static final GlobalResources INSTANCE = new GlobalResources("http", HttpResources::get);

	}

}
