// The groups with a row for each loop, and the unmanaged pools.

import { drawLines, drawList, fill } from "./dom.js";
import { count, duration, joined, percent, plural } from "./format.js";
import { drawPlot, peakOf, roundUp } from "./plots.js";
import { stateOf } from "./state.js";

// The loops of a group share a plot's scale. It has a least value, so that noise looks flat.
function measuresOf({ loops, settings }) {
	const mark = settings["pending-tasks.high-water-mark"];
	const limits = [mark, settings["pending-tasks.max"]].filter(Boolean);
	const scale = (key, least) => roundUp(Math.max(least, peakOf(loops, key)));
	return [
		{ key: "utilization", label: "Utilization", format: percent, scale: 1, note: (loop) => loop.shedding?.refused ? `${plural(loop.shedding.refused, "request")} shed` : "" },
		{ key: "lagMillis", label: "Lag", format: duration, scale: scale("lagMillis", 50), note: (loop) => loop.stalls ? plural(loop.stalls, "stall") : "" },
		{
			key: "pendingTasks", label: "Queue", format: count, limits,
			scale: scale("pendingTasks", peakOf(loops, "pendingTasks") > mark / 2 ? mark : Math.min(100, mark)),
			note: (loop) => loop.waits + loop.rejectedTasks ? joined(plural(loop.waits, "wait"), `${count(loop.rejectedTasks)} refused`) : "",
		},
	];
}

const selectorMode = ({ optimized, mode }) => `${optimized ? "optimized" : "not optimized"}, ${mode}`;

const describeSelector = ({ selector }, transport) => selector ? `Selector ${selectorMode(selector)}: ${selector.reason}` : `Native transport ${transport}, which has no selector`;

function countersOf(loop) {
	return Object.entries({
		...loop.selector && { "Selector": selectorMode(loop.selector), "Selector rebuilds": count(loop.selector.rebuilds) },
		"Events": count(loop.readyKeys),
		"Tasks run": count(loop.completedTasks),
		"Deepest queue": count(loop.peakPendingTasks),
		"Producers waited": joined(plural(loop.waits, "time"), duration(loop.waitedMillis)),
		"Tasks refused": count(loop.rejectedTasks),
		"Let in over max": count(loop.overLimitTasks),
	});
}

const describeConnection = ({ local, remote, utilization, eventsPerSecond }) =>
	joined([remote, local].filter(Boolean).join(" ↔ ") || "no address", `${percent(utilization)} of the loop`, `${count(eventsPerSecond)} events/s`);

function drawLoop(row, loop, settings, measures) {
	const { label, tone, problem } = stateOf(loop, settings);
	row.id = loop.name;
	row.dataset.state = label;
	row.querySelector(".state").dataset.tone = tone;
	fill(row, {
		".name": loop.name, ".state": label, ".failure": label === "dead" ? problem : "",
		".channels": joined(plural(loop.channels, "channel"), loop.selector?.rebuilds && plural(loop.selector.rebuilds, "rebuild")),
	});
	drawList(row.querySelector(".plots"), measures, "plot", ({ key }) => key, (plot, { key, label, format, scale, limits = [], note }) => {
		fill(plot, { ".label": label, ".value": format(loop[key]), ".scale": `0–${format(scale)}`, ".note": note(loop) });
		drawPlot(plot.querySelector("svg"), loop.name, key, scale, limits);
	});
	drawList(row.querySelector(".counters"), countersOf(loop), "counter", ([name]) => name, (pair, [dt, dd]) => fill(pair, { dt, dd }));
	drawLines(row.querySelector(".connections"), loop.busiestConnections.map(describeConnection));
}

function drawGroup(card, name, group, integrations) {
	const { loops, settings, transport } = group;
	const max = settings["pending-tasks.max"];
	const measures = measuresOf(group);
	fill(card, {
		"h3 .name": name,
		".transport": joined(transport, ...Object.keys(integrations).filter((library) => integrations[library].group === name).map((library) => `runs ${library}`)),
		".limits": joined(`High-water mark ${count(settings["pending-tasks.high-water-mark"])}`, max ? `max ${count(max)}` : "no max",
			`stall threshold ${settings["stall.threshold"]}`, settings["shedding.enabled"] && `shedding target ${settings["shedding.target"]}`),
	});
	drawLines(card.querySelector(".selectors"), [...new Set(loops.map((loop) => describeSelector(loop, transport)))]);
	drawList(card.querySelector(".loops"), loops, "loop", (loop) => loop.name, (row, loop) => drawLoop(row, loop, settings, measures));
}

export function drawGroups({ groups, integrations }) {
	drawList(document.getElementById("groups"), Object.entries(groups), "group", ([name]) => name, (card, [name, group]) => drawGroup(card, name, group, integrations));
}

export function drawPools({ unmanagedPools }) {
	drawList(document.getElementById("pools"), unmanagedPools, "pool", ({ name }) => name, (row, pool) => {
		row.classList.toggle("running", pool.currentStalls.length > 0);
		fill(row, {
			".name": pool.name, ".library": pool.library,
			".figures": joined(pool.currentStalls.length && `${count(pool.currentStalls.length)} stalled now`, plural(pool.loops, "loop"), plural(pool.stalls, "stall"), `held for ${duration(pool.heldMillis)}`),
		});
	});
}
