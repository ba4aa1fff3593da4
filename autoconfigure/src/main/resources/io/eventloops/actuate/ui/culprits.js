// The lists of holds and of stalls. Each row is a line of the application, and opens to its stack.

import { drawLines, drawList, fill, setText } from "./dom.js";
import { duration, joined, plural, timeOfDay, withoutPackage } from "./format.js";
import { loopsOf } from "./state.js";

const FIRST_HOLDS = 5;

const KINDS = { sleeping: "sleeping", lock: "waiting for a lock", io: "in I/O", computing: "computing" };

const allHolds = document.getElementById("all-holds");

let lastHolds = [];

allHolds.addEventListener("click", () => {
	allHolds.ariaExpanded = String(allHolds.ariaExpanded !== "true");
	drawHolds({ holds: lastHolds });
});

function split(frame) {
	const [, method, line] = /^(.*)\((.*)\)$/.exec(withoutPackage(frame)) ?? [, frame, ""];
	return { ".method": method, ".line": line };
}

function drawCulprit(row, { frame, route, kind, call, unmanaged, stack }, texts) {
	fill(row, {
		...split(frame), ".frame": frame, ".route": route, ".kind": KINDS[kind] ?? kind, ".unmanaged": unmanaged ? "unmanaged" : "",
		".call": frame.startsWith(`${call}(`) ? "" : withoutPackage(call), ...texts,
	});
	drawLines(row.querySelector(".stack"), stack, (item, line) => {
		setText(item, line);
		item.classList.toggle("blamed", line.endsWith(frame));
	});
}

export function drawHolds({ holds }) {
	lastHolds = holds;
	const expanded = allHolds.ariaExpanded === "true";
	const list = document.getElementById("holds");
	const keyOf = ({ group, frame, route }) => JSON.stringify([group, frame, route]);
	drawList(list, holds, "culprit", keyOf, (row, hold) => {
		drawCulprit(row, hold, {
			".place": `on ${hold.group}`, ".time": duration(hold.totalMillis), ".when": "in total",
			".more": joined(`longest ${duration(hold.longestMillis)}`, `last at ${timeOfDay(hold.lastSeenAt)}`),
		});
		row.style.setProperty("--share", hold.totalMillis / holds[0].totalMillis);
		row.hidden = !expanded && holds.indexOf(hold) >= FIRST_HOLDS && !row.querySelector("details[open], :focus");
	});
	allHolds.hidden = holds.length <= FIRST_HOLDS;
	setText(allHolds, expanded ? `Show the first ${FIRST_HOLDS}` : `Show all ${holds.length}`);
}

// A row is one stall, from its first sight to its place in the history.
export function drawStalls({ groups, unmanagedPools, stalls }) {
	const running = [...loopsOf(groups).map((loop) => loop.stall).filter(Boolean), ...unmanagedPools.flatMap((pool) => pool.currentStalls)];
	const keyOf = ({ stall }) => `${stall.loop} ${stall.startedAt}`;
	const rows = new Map([...running.map((stall) => ({ stall })), ...stalls.map((site) => ({ stall: site.last, site }))].map((row) => [keyOf(row), row]));
	const newestFirst = [...rows.values()].sort((one, other) => !!one.site - !!other.site || Date.parse(other.stall.startedAt) - Date.parse(one.stall.startedAt));
	drawList(document.getElementById("stalls"), newestFirst, "culprit", keyOf, (row, { stall, site }) => {
		row.classList.toggle("running", !site);
		drawCulprit(row, stall, {
			".place": `on ${stall.loop}`, ".time": duration(stall.millis), ".when": `${site ? "at" : "since"} ${timeOfDay(stall.startedAt)}`,
			".lock": stall.lock ? `${site ? "Waited" : "Waiting"} for ${stall.lock}${stall.lockOwner ? `, held by ${stall.lockOwner}` : ""}` : "",
			".more": site ? joined(`${plural(site.count, "stall")} here`, site.count > 1 && `${duration(site.totalMillis)} in total`,
				site.count > 1 && `longest ${duration(site.longestMillis)}`) : "in progress",
		});
	});
}
