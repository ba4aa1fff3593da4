// Runs in the page. Returns each text that sticks out of the window or its card, or has less
// contrast than the 4.5 that WCAG AA asks for.

function luminance(color) {
	const [red, green, blue] = color.match(/[\d.]+/g).map((value) => value / 255)
		.map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
	return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function backgroundOf(element) {
	const color = getComputedStyle(element).backgroundColor;
	return color === "rgba(0, 0, 0, 0)" ? backgroundOf(element.parentElement) : color;
}

const faults = [];
const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (texts.nextNode()) {
	const element = texts.currentNode.parentElement;
	if (texts.currentNode.data.trim() && element.checkVisibility()) {
		const range = new Range();
		range.selectNode(texts.currentNode);
		const edge = Math.min(innerWidth, (element.closest(".card") ?? document.body).getBoundingClientRect().right);
		const [darker, lighter] = [getComputedStyle(element).color, backgroundOf(element)].map(luminance).sort((one, other) => one - other);
		if (range.getBoundingClientRect().right > edge) {
			faults.push(`too wide: ${element.textContent}`);
		}
		if ((lighter + 0.05) / (darker + 0.05) < 4.5) {
			faults.push(`too faint: ${element.textContent}`);
		}
	}
}
return faults;
