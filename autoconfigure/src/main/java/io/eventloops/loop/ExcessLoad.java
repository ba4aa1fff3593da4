package io.eventloops.loop;

import java.util.concurrent.TimeUnit;

/**
 * Finds the end of an overload while requests are being refused. Batches are short then
 * whatever the load, so it asks whether the refused requests would have fitted into the
 * time that the loop was idle.
 */
final class ExcessLoad {

	/** The time between two updates. */
	static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);

	/** The overload ends once the loop has had this much time to spare. */
	private static final double SPARE_TIME = (double) TimeUnit.MILLISECONDS.toNanos(100);

	/** The same in requests, since a few slow ones can fail to come by chance. */
	private static final int SPARE_REQUESTS = 10;

	/** The weight that an interval keeps at each later update. */
	private static final double MEMORY = 0.75;

	private long updatedAt;

	private long idleAtUpdate;

	private int admitted;

	private int refused;

	private double recentBusy;

	private double recentAdmitted;

	private double spare;

	private double spareElsewhere;

	ExcessLoad(long now, long idle) {
		this.updatedAt = now;
		this.idleAtUpdate = idle;
	}

	void count(boolean refused) {
		if (refused) {
			this.refused++;
		}
		else {
			this.admitted++;
		}
	}

	/** The loop's time for each admitted request; 0 until the first update. */
	double cost() {
		return this.recentBusy / Math.max(1, this.recentAdmitted);
	}

	/**
	 * How much longer than the target a request may wait, since there is time to spare.
	 */
	double extraWait() {
		return Math.max(this.spare, this.spareElsewhere);
	}

	/**
	 * A caller whose pool reuses the connection that was freed last sends more to a loop
	 * that refuses quickly, which can keep it overloaded while the others have time. If
	 * its requests wait instead, they go to those. Further refusals use this time up.
	 */
	void otherLoopRecovered() {
		this.spareElsewhere = SPARE_TIME;
	}

	/**
	 * Takes in the time since the last update, and tells whether the overload is over.
	 */
	boolean update(long now, long idle) {
		double idled = (double) (idle - this.idleAtUpdate);
		this.recentBusy = MEMORY * this.recentBusy + (double) (now - this.updatedAt) - idled;
		this.recentAdmitted = MEMORY * this.recentAdmitted + this.admitted;
		this.spare = Math.max(0, this.spare + idled - this.refused * cost());
		this.spareElsewhere = Math.max(0, this.spareElsewhere - this.refused * cost());
		this.updatedAt = now;
		this.idleAtUpdate = idle;
		this.admitted = 0;
		this.refused = 0;
		return this.spare >= Math.max(SPARE_TIME, SPARE_REQUESTS * cost());
	}

}
