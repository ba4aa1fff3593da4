// Polls the application, and says so when what is on the screen is no longer current.

import { drawHolds, drawStalls } from "./culprits.js";
import { setText } from "./dom.js";
import { timeOfDay } from "./format.js";
import { drawHealth } from "./health.js";
import { drawGroups, drawPools } from "./loops.js";
import { advance, leaveGap, record } from "./plots.js";
import { loopsOf } from "./state.js";

const POLL_MILLIS = 500;
const LATE_MILLIS = 2000;
const GIVE_UP_MILLIS = 15_000;

const pause = document.getElementById("pause");

let paused = false;

let last;

async function load() {
	// The header keeps Spring Security from answering with a password prompt.
	const response = await fetch(new URL("data", import.meta.url), {
		headers: { "Accept": "application/json", "X-Requested-With": "XMLHttpRequest" },
		cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(GIVE_UP_MILLIS),
	}).catch(() => {
		throw new Error("The application cannot be reached.");
	});
	if (response.type === "opaqueredirect" || response.status === 401) {
		throw new Error("You are no longer signed in. Reload the page.");
	}
	if (!response.ok) {
		throw new Error(`The application answered with status ${response.status}.`);
	}
	return response.json();
}

function showConnection(label, tone, outage = "") {
	const connection = document.getElementById("connection");
	setText(connection, label);
	connection.dataset.tone = tone;
	setText(document.getElementById("outage"), outage);
	document.getElementById("outage").hidden = !outage;
}

function showOutage(label, reason) {
	leaveGap();
	if (!paused) {
		showConnection(label, "bad", last ? `${reason} What you see is from ${timeOfDay(last.at)}.` : reason);
		document.getElementById("headline").hidden = true;
		document.getElementById("health").dataset.status = "unknown";
		document.title = `${label} · Event loops`;
		if (last) {
			setText(document.getElementById("verdict"), `Health was ${last.data.health.status}`);
			advance();
			drawGroups(last.data);
		}
	}
}

function show(data) {
	if (paused || Date.now() - last?.at > LATE_MILLIS + POLL_MILLIS) {
		leaveGap();
	}
	if (!paused) {
		advance();
		record(loopsOf(data.groups));
		last = { data, at: Date.now() };
		[drawHealth, drawHolds, drawStalls, drawGroups, drawPools].forEach((draw) => draw(data));
		document.querySelector("main").hidden = false;
		showConnection("Live", "good");
	}
}

// A tab that nobody looks at asks nothing of the application.
async function poll() {
	if (!paused && !document.hidden) {
		const late = setTimeout(showOutage, LATE_MILLIS, "No answer",
			"The application is slow to answer. If the loop that serves this page is blocked, management.server.port gives Actuator another.");
		await load().then(show).catch((error) => showOutage("Disconnected", error.message));
		clearTimeout(late);
	}
	setTimeout(poll, POLL_MILLIS);
}

pause.addEventListener("click", () => {
	paused = !paused;
	leaveGap();
	setText(pause, paused ? "Resume" : "Pause");
	showConnection(paused ? "Paused" : "Connecting", "calm");
});

poll();
