package io.eventloops.watchdog;

import io.eventloops.watchdog.Culprit.Kind;

/**
 * The time of the samples that share a frame, and a typical one of them: if one call took
 * most of that time, a sample in that call.
 */
final class CulpritTime {

	private Culprit typical;

	/** By how much time the typical call is ahead, as in a Boyer-Moore majority vote. */
	private long lead;

	private long nanos;

	CulpritTime(Culprit first) {
		this.typical = first;
	}

	void add(Culprit sample, long time) {
		this.nanos += time;
		boolean sameCall = sample.kind() == this.typical.kind()
				&& (sample.kind() == Kind.COMPUTING || sample.call().equals(this.typical.call()));
		this.lead += sameCall ? time : -time;
		if (sameCall || this.lead < 0) {
			this.typical = sample;
			this.lead = Math.abs(this.lead);
		}
	}

	void subtract(long time) {
		this.nanos -= time;
		this.lead = Math.min(this.lead, this.nanos);
	}

	Culprit typical() {
		return this.typical;
	}

	long nanos() {
		return this.nanos;
	}

}
