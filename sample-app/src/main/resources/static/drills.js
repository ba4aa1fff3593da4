// Starts the drills, and says how each one ended.

const POLL_MILLIS = 500;

const buttons = [...document.querySelectorAll("[data-drill]")];
const notice = document.getElementById("notice");

// The drills whose outcome has yet to be shown.
const awaited = new Set();

let reachable = true;

function ask(path, options) {
	return fetch(path, { ...options, signal: AbortSignal.timeout(5000) });
}

async function refresh() {
	const started = [...awaited];
	const statuses = await ask("drills").then((response) => response.ok ? response.json() : null).catch(() => null);
	if (reachable !== (statuses !== null)) {
		reachable = !reachable;
		notice.textContent = reachable ? "" : "The sample does not answer.";
	}
	for (const button of buttons) {
		const name = button.dataset.drill;
		const { running = false, outcome } = statuses?.[name] ?? {};
		// Unlike "disabled", this leaves the keyboard's focus on the button.
		button.ariaDisabled = String(running);
		if (!running && outcome && started.includes(name) && awaited.delete(name)) {
			notice.textContent = outcome;
		}
	}
	setTimeout(refresh, POLL_MILLIS);
}

async function start(button) {
	const problem = await ask(`drills/${button.dataset.drill}`, { method: "POST", headers: { "X-Requested-With": "drills" } })
		.then(({ ok, status }) => ok || status === 409 ? "" : `the sample answered ${status}`, () => "the sample does not answer");
	notice.textContent = problem && `The drill did not start: ${problem}.`;
	if (!problem) {
		awaited.add(button.dataset.drill);
		button.ariaDisabled = "true";
	}
}

buttons.forEach((button) => button.addEventListener("click", () => start(button)));
refresh();
