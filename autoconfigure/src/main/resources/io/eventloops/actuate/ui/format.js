export const count = (value) => Math.round(value).toLocaleString("en");

export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.round(share * 100)}%`;

export const joined = (...parts) => parts.filter(Boolean).join(" · ");

export function duration(millis) {
	if (millis >= 120_000) {
		return `${count(millis / 60_000)} min`;
	}
	return millis >= 1000 ? `${(millis / 1000).toFixed(1)} s` : `${+millis.toFixed(millis < 10 ? 1 : 0)} ms`;
}

// "a.b.Prices.lookUp(Prices.java:41)" becomes "Prices.lookUp(Prices.java:41)".
export const withoutPackage = (frame) => frame.replace(/^[^\s(]*\.(?=[^.(]+\.[^.(]+(\(|$))/, "");

// In the browser's time zone, with the date unless it is today's.
export function timeOfDay(instant) {
	const date = new Date(instant);
	const day = date.toDateString() === new Date().toDateString() ? "" : `${date.toLocaleDateString("en", { month: "short", day: "numeric" })}, `;
	return day + date.toLocaleTimeString("en-GB");
}
