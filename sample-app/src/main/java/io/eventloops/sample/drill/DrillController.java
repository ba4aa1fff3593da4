package io.eventloops.sample.drill;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import io.netty.util.NetUtil;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Starts drills, at most one of each kind at a time.
 */
@RestController
final class DrillController {

	private static final Log logger = LogFactory.getLog(DrillController.class);

	private final Map<String, Drill> drills;

	private final Map<String, Status> statuses = new ConcurrentHashMap<>();

	private final ExecutorService threads = Executors.newCachedThreadPool(new CustomizableThreadFactory("drill-"));

	DrillController(Map<String, Drill> drills) {
		this.drills = drills;
	}

	@GetMapping("/drills")
	Map<String, Status> statuses() {
		return Map.copyOf(this.statuses);
	}

	@PostMapping("/drills/{name}")
	ResponseEntity<Void> start(@PathVariable String name, ServerHttpRequest request) {
		if (!isFromThisSite(request)) {
			return ResponseEntity.status(HttpStatus.FORBIDDEN).build();
		}
		Drill drill = this.drills.get(name);
		if (drill == null) {
			return ResponseEntity.notFound().build();
		}
		if (Status.RUNNING.equals(this.statuses.put(name, Status.RUNNING))) {
			return ResponseEntity.status(HttpStatus.CONFLICT).build();
		}
		this.threads.execute(() -> run(name, drill));
		return ResponseEntity.accepted().build();
	}

	/**
	 * A browser lets another site add a header only after a CORS preflight, which nothing
	 * here grants. A site that points its own name at this machine needs none, so names
	 * other than localhost are refused too.
	 */
	private static boolean isFromThisSite(ServerHttpRequest request) {
		String host = request.getURI().getHost();
		return request.getHeaders().containsHeader("X-Requested-With") && host != null
				&& (host.equals("localhost") || NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host));
	}

	private void run(String name, Drill drill) {
		String outcome = "The " + name + " drill ended early.";
		try {
			outcome = drill.run();
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
		}
		catch (Exception ex) {
			outcome = "The " + name + " drill ended early: " + ex;
			logger.warn(outcome);
		}
		finally {
			this.statuses.put(name, new Status(false, outcome));
		}
	}

	@EventListener(ContextClosedEvent.class)
	void stopAll() {
		this.threads.shutdownNow();
	}

	/**
	 * A drill that has been started.
	 *
	 * @param running whether it is still running
	 * @param outcome what happened, once it has ended
	 */
	record Status(boolean running, String outcome) {

		static final Status RUNNING = new Status(true, "");

	}

}
