// The endpoint's "idle" and "busy" hold for one instant, so they are replaced by the load of the last second.

import { count, duration, withoutPackage } from "./format.js";

// Returns a loop's label and tone, and what is wrong with it if anything is.
export function stateOf(loop, settings) {
	const mark = settings["pending-tasks.high-water-mark"];
	if (loop.state === "terminated") {
		return { label: "dead", tone: "bad", problem: loop.failure ? `killed by ${loop.failure}` : "shut down" };
	}
	if (loop.state === "stalled") {
		return { label: "stalled", tone: "bad", problem: loop.stall ? describeStall(loop.stall) : "stalled" };
	}
	if (loop.state === "not-started") {
		return { label: "not started", tone: "off" };
	}
	if (loop.shedding?.active) {
		return { label: "shedding", tone: "warn", problem: `refuses requests that have waited over ${settings["shedding.target"]}` };
	}
	// Producers that wait at the mark keep the depth just under it.
	if (loop.pendingTasks >= 0.9 * mark) {
		return { label: "backlogged", tone: "warn", problem: `has ${count(loop.pendingTasks)} tasks waiting; its high-water mark is ${count(mark)}` };
	}
	if (loop.utilization >= 0.9) {
		return { label: "saturated", tone: "warn" };
	}
	return loop.utilization >= 0.005 ? { label: "working", tone: "good" } : { label: "idle", tone: "calm" };
}

export const describeStall = (stall) => `stalled for ${duration(stall.millis)} in ${withoutPackage(stall.frame)}`;

export const loopsOf = (groups) => Object.values(groups).flatMap((group) => group.loops);
