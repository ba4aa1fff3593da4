// The last minute of each loop's readings, and their plots.

const WINDOW_MILLIS = 60_000;

const series = new Map();

let now = 0;

let unbroken = false;

// The next readings are not joined to the last ones.
export function leaveGap() {
	unbroken = false;
}

// Moves the plots on to the present, whether or not there are readings.
export function advance() {
	now = performance.now();
	series.forEach((readings, name) => series.set(name, readings.filter(({ at }) => now - at <= WINDOW_MILLIS)));
}

export function record(loops) {
	for (const { name, utilization, lagMillis, pendingTasks } of loops) {
		series.set(name, [...series.get(name) ?? [], { at: now, unbroken, utilization, lagMillis, pendingTasks }]);
	}
	unbroken = true;
}

export const peakOf = (loops, key) => Math.max(0, ...loops.map(({ name }) => Math.max(...series.get(name).map((reading) => reading[key]))));

export function roundUp(value) {
	const magnitude = 10 ** Math.floor(Math.log10(value));
	return magnitude * [1, 2.5, 5, 10].find((step) => step * magnitude >= value);
}

// Draws one measure from 0 to `scale`, with a dashed line at each of the limits that fit.
export function drawPlot(svg, name, key, scale, limits) {
	const y = (value) => (100 - 100 * value / scale).toFixed(1);
	const runs = [];
	for (const reading of series.get(name)) {
		if (!reading.unbroken || runs.length === 0) {
			runs.push([]);
		}
		runs.at(-1).push([(100 - 100 * (now - reading.at) / WINDOW_MILLIS).toFixed(2), y(reading[key])]);
	}
	const paths = {
		".curve": runs.map((run) => `M${run.join(" ")}`),
		".area": runs.map((run) => `M${run[0][0]},100 ${run.join(" ")} V100`),
		".limit": limits.filter((limit) => limit <= scale).map((limit) => `M0,${y(limit)} H100`),
	};
	Object.entries(paths).forEach(([selector, parts]) => svg.querySelector(selector).setAttribute("d", parts.join(" ")));
}
