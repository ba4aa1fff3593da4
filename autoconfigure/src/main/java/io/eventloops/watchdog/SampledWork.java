package io.eventloops.watchdog;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * One task or event whose stack has been taken. It shares its time among the frames seen,
 * and reports itself as a hold and as a stall.
 */
final class SampledWork {

	private static final int MAX_FRAMES = 64;

	private final String loop;

	private final WatchedGroup group;

	private final Findings findings;

	private final BoundedTable<String, CulpritTime> frames = new BoundedTable<>(MAX_FRAMES, CulpritTime::nanos);

	/** The frames that have been recorded as a hold. */
	private final Set<String> recorded = new HashSet<>();

	private Culprit latest;

	/**
	 * Estimated time that has not been recorded as a hold, since it may not become one.
	 */
	private long unrecorded;

	private boolean logged;

	private volatile @Nullable Stall stall;

	SampledWork(String loop, WatchedGroup group, Findings findings, Culprit first) {
		this.loop = loop;
		this.group = group;
		this.findings = findings;
		this.latest = first;
	}

	Culprit latest() {
		return this.latest;
	}

	void sampled(Culprit sample) {
		this.latest = sample;
	}

	/**
	 * Gives time to the latest sample.
	 * @param nanos time of this work
	 * @param estimate the time that it stands for, work that was not sampled included
	 */
	void add(long nanos, long estimate) {
		latestFrame().add(this.latest, nanos);
		this.unrecorded += estimate;
	}

	/** Records the time that was added, now that this work is known to be a hold. */
	void recordAsHold() {
		if (this.unrecorded > 0) {
			boolean first = this.recorded.size() < MAX_FRAMES && this.recorded.add(this.latest.frame());
			this.findings.holds().add(this.group, this.latest, this.unrecorded, latestFrame().nanos(), first);
			this.unrecorded = 0;
		}
	}

	private CulpritTime latestFrame() {
		CulpritTime time = this.frames.get(this.latest.frame());
		if (time == null) {
			time = new CulpritTime(this.latest);
			this.frames.put(this.latest.frame(), time);
		}
		return time;
	}

	/** The longest line of the method that took most of the time. */
	Culprit mainCulprit() {
		latestFrame();
		Map<String, Long> methods = this.frames.rows()
			.stream()
			.collect(Collectors.groupingBy((time) -> time.typical().method(),
					Collectors.summingLong(CulpritTime::nanos)));
		String method = Collections.max(methods.entrySet(), Map.Entry.comparingByValue()).getKey();
		return this.frames.longestFirst()
			.map(CulpritTime::typical)
			.filter((culprit) -> culprit.method().equals(method))
			.findFirst()
			.orElseThrow();
	}

	/** May be called from any thread. */
	@Nullable Stall stall() {
		return this.stall;
	}

	void stalledFor(long nanos) {
		Stall known = this.stall;
		Stall current = new Stall(this.loop, this.group.name, this.group.unmanaged,
				(known != null) ? known.startedAt() : Instant.now().minusNanos(nanos), Duration.ofNanos(nanos),
				mainCulprit());
		this.stall = current;
		if (known == null) {
			this.group.stalls.incrementAndGet();
		}
		if (known == null || !known.culprit().method().equals(current.culprit().method())) {
			this.logged |= this.findings.log().stalled(this.group, current);
		}
	}

	void ended(long heldNanos) {
		Stall ended = this.stall;
		if (ended != null) {
			this.findings.stalls().add(ended);
			if (this.logged) {
				this.findings.log().recovered(this.group, ended);
			}
		}
		// Loading the recorder would keep the watchdog from the loops for up to 250 ms.
		if (FlightRecorder.isInitialized()) {
			if (ended != null) {
				new StallEvent(this.loop, this.group, ended.duration().toNanos(), ended.culprit()).commit();
			}
			if (!this.recorded.isEmpty()) {
				new HoldEvent(this.loop, this.group, heldNanos, mainCulprit()).commit();
			}
		}
	}

}
