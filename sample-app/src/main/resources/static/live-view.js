// Draws /actuator/eventloops. Whatever comes from the server is set as text, never as markup.

const POLL_MILLIS = 250;
const WINDOW_MILLIS = 30_000;

const count = (value) => value.toLocaleString("en");
const percent = (value) => `${Math.round(value * 100)}%`;
const time = (millis) => millis >= 1000 ? `${+(millis / 1000).toFixed(1)} s` : `${+millis.toFixed(millis < 10 ? 1 : 0)} ms`;

// All loops share a plot's scale. It starts at `least`, so that noise looks flat.
const MEASURES = [
	{ key: "utilization", least: 1, format: percent },
	{ key: "lagMillis", least: 50, format: time },
	{ key: "pendingTasks", least: 100, format: count },
];

let history = [];

function fromTemplate(id) {
	return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

// Leaves equal text alone, so that a selection in it survives.
function setText(parent, selector, text) {
	const element = parent.querySelector(selector);
	if (element.textContent !== text) {
		element.textContent = text;
	}
}

// Keeps one child per item, and the same one each time, so that an open stack stays open.
function reconcile(parent, items, keyOf, create, update) {
	const present = new Map([...parent.children].filter((child) => "key" in child.dataset).map((child) => [child.dataset.key, child]));
	const first = parent.children.length - present.size;
	items.forEach((item, index) => {
		const key = keyOf(item);
		const child = present.get(key) ?? create(item);
		present.delete(key);
		child.dataset.key = key;
		update(child, item);
		if (parent.children[first + index] !== child) {
			parent.insertBefore(child, parent.children[first + index] ?? null);
		}
	});
	present.forEach((child) => child.remove());
}

function scaleOf({ key, least }) {
	const peak = history.reduce((most, { loops }) => Math.max(most, ...[...loops.values()].map((loop) => loop[key])), least);
	const magnitude = 10 ** Math.floor(Math.log10(peak));
	return magnitude * [1, 2.5, 5, 10].find((step) => step * magnitude >= peak);
}

function drawPlot(cell, loop, { key, format }, scale) {
	const now = history.at(-1).at;
	const points = history.filter(({ loops }) => loops.has(loop.name))
		.map(({ at, loops }) => [100 - 100 * (now - at) / WINDOW_MILLIS, 100 - 100 * loops.get(loop.name)[key] / scale]);
	cell.querySelector("polyline").setAttribute("points", points.join(" "));
	cell.querySelector("polygon").setAttribute("points", `${points[0][0]},100 ${points.join(" ")} 100,100`);
	setText(cell, ".number", format(loop[key]));
}

function drawLoop(row, loop, scales) {
	row.dataset.state = loop.state;
	setText(row, ".name", loop.name);
	setText(row, ".state", loop.state.replace("-", " "));
	row.querySelector(".state").title = loop.failure ?? "";
	setText(row, ".mode", loop.selector?.mode ?? "native");
	row.querySelector(".mode").title = loop.selector?.reason ?? "";
	setText(row, ".rebuilds", loop.selector?.rebuilds ? `rebuilt ${count(loop.selector.rebuilds)}×` : "");
	setText(row, ".channels", count(loop.channels));
	reconcile(row, MEASURES, ({ key }) => key, () => fromTemplate("plot"), (cell, measure) => {
		cell.dataset.measure = measure.key;
		drawPlot(cell, loop, measure, scales.get(measure));
	});
}

function drawGroups({ groups, integrations }) {
	const scales = new Map(MEASURES.map((measure) => [measure, scaleOf(measure)]));
	scales.forEach((scale, { key, format }) => setText(document, `[data-scale="${key}"]`, `0 to ${format(scale)}`));
	reconcile(document.getElementById("loops"), Object.keys(groups), (name) => name, () => fromTemplate("group"), (body, name) => {
		const users = Object.keys(integrations).filter((library) => integrations[library].group === name);
		setText(body, ".name", name);
		setText(body, "small", [groups[name].transport, ...users].join(" · "));
		reconcile(body, groups[name].loops, (loop) => loop.name, () => fromTemplate("loop"), (row, loop) => drawLoop(row, loop, scales));
	});
}

function drawStalls(loops, past) {
	const ongoing = loops.filter((loop) => loop.stall)
		.map(({ stall }) => ({ frame: stall.frame, totalMillis: stall.millis, longestMillis: stall.millis, last: stall }));
	const sites = [...ongoing, ...past];
	document.getElementById("no-stalls").hidden = sites.length > 0;
	reconcile(document.querySelector("#stalls tbody"), sites, (site) => site.count ? `past ${site.frame}` : `now ${site.last.loop}`, () => fromTemplate("stall"), (row, site) => {
		const { loop, lock, lockOwner, stack } = site.last;
		row.classList.toggle("ongoing", !site.count);
		setText(row, ".frame", site.frame);
		setText(row, ".lock", lock ? `Waiting for ${lock}${lockOwner ? `, held by ${lockOwner}` : ""}` : "");
		setText(row, ".stack", stack.join("\n"));
		setText(row, ".name", loop);
		setText(row, ".count", site.count ? count(site.count) : "now");
		setText(row, ".total", time(site.totalMillis));
		setText(row, ".longest", time(site.longestMillis));
	});
}

async function getJson(path) {
	const response = await fetch(path, { signal: AbortSignal.timeout(5000) });
	if (!response.ok) {
		throw new Error(`${path} answered ${response.status}`);
	}
	return response.json();
}

function showConnection(state, text) {
	document.getElementById("connection").className = state;
	setText(document, "#connection", text);
}

async function refresh() {
	try {
		const [answer, running] = await Promise.all([getJson("actuator/eventloops"), getJson("drills")]);
		const loops = Object.values(answer.groups).flatMap((group) => group.loops);
		const now = performance.now();
		history = history.filter(({ at }) => now - at <= WINDOW_MILLIS);
		history.push({ at: now, loops: new Map(loops.map((loop) => [loop.name, loop])) });
		drawGroups(answer);
		drawStalls(loops, answer.stalls);
		document.querySelectorAll("[data-drill]").forEach((button) => button.disabled = running.includes(button.dataset.drill));
		showConnection("live", "Live");
	}
	catch (error) {
		showConnection("lost", `No answer: ${error.message}`);
	}
	setTimeout(refresh, POLL_MILLIS);
}

async function startDrill(button) {
	button.disabled = true;
	const problem = await fetch(`drills/${button.dataset.drill}`, { method: "POST", headers: { "X-Requested-With": "live-view" } })
		.then(({ ok, status }) => ok || status === 409 ? "" : `the sample answered ${status}`, (error) => error.message);
	setText(document, "#notice", problem && `The drill did not start: ${problem}.`);
}

document.querySelectorAll("[data-drill]").forEach((button) => button.addEventListener("click", () => startDrill(button)));
refresh();
