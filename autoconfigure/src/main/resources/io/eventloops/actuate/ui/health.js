// The verdict, what is wrong now, and a tile for each loop.

import { drawList, fill, setText } from "./dom.js";
import { joined, percent, plural } from "./format.js";
import { describeStall, loopsOf, stateOf } from "./state.js";

const MOST_PROBLEMS = 6;

const linkTo = (loop) => `#${encodeURIComponent(loop.name)}`;

// The worst come first.
function problemsOf({ health, groups, unmanagedPools }) {
	const own = Object.values(groups)
		.flatMap(({ loops, settings }) => loops.map((loop) => ({ name: loop.name, link: linkTo(loop), ...stateOf(loop, settings) })))
		.filter(({ problem }) => problem);
	const otherFaults = Object.entries(health.faults)
		.filter(([name]) => !own.some((loop) => loop.name === name))
		.map(([name, problem]) => ({ name, label: "unhealthy", tone: "bad", problem }));
	const unmanaged = unmanagedPools.flatMap((pool) => pool.currentStalls)
		.map((stall) => ({ name: stall.loop, link: "#stalls-title", label: "stalled", tone: "warn", problem: `(unmanaged) ${describeStall(stall)}` }));
	const rank = ({ name, tone }) => Object.hasOwn(health.faults, name) ? 0 : tone === "bad" ? 1 : 2;
	return [...otherFaults, ...own, ...unmanaged].sort((one, other) => rank(one) - rank(other));
}

// The headline is in the bar that never scrolls away, and in the tab's title.
function drawHeadline(status, [worst, ...others]) {
	const text = joined(status, worst && `${worst.name} ${worst.label}`, others.length && `${others.length} more`);
	const headline = document.getElementById("headline");
	setText(headline, text);
	headline.hidden = false;
	headline.dataset.tone = status === "UP" ? worst?.tone ?? "good" : "bad";
	document.title = `${text} · Event loops`;
}

function drawProblems(problems) {
	const hidden = problems.length - MOST_PROBLEMS;
	const shown = hidden > 0 ? [...problems.slice(0, MOST_PROBLEMS), { name: "", problem: `and ${hidden} more` }] : problems;
	drawList(document.getElementById("problems"), shown, "problem", ({ name }) => name, (row, { name, link, tone, problem }) => {
		fill(row, { ".name": name, ".text": problem });
		row.dataset.tone = tone;
		if (link) {
			row.querySelector("a").href = link;
		}
	});
}

function drawTile(tile, loop, settings) {
	const { label, tone } = stateOf(loop, settings);
	setText(tile, { dead: "×", stalled: "!", "not started": "–" }[label] ?? percent(loop.utilization));
	tile.href = linkTo(loop);
	tile.dataset.tone = tone;
	tile.title = tile.ariaLabel = `${loop.name}: ${label}, utilization ${percent(loop.utilization)}`;
}

export function drawHealth(data) {
	const { health: { status }, groups, unmanaged } = data;
	const problems = problemsOf(data);
	const loops = loopsOf(groups);
	drawHeadline(status, problems);
	drawProblems(problems);
	document.getElementById("health").dataset.status = status;
	fill(document, {
		"#verdict": `Health is ${status}`,
		"#totals": joined(`${plural(loops.length, "loop")} in ${plural(Object.keys(groups).length, "group")}`,
			plural(loops.reduce((sum, loop) => sum + loop.channels, 0), "channel"), unmanaged.length && plural(unmanaged.length, "unmanaged loop")),
	});
	drawList(document.getElementById("map"), Object.entries(groups), "tiles", ([name]) => name, (row, [name, group]) => {
		fill(row, { ".name": name });
		drawList(row.querySelector("ul"), group.loops, "tile", (loop) => loop.name, (item, loop) => drawTile(item.firstElementChild, loop, group.settings));
	});
}
