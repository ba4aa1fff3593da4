// Whatever comes from the server is set as text, never as markup.

// Leaves equal text alone, so that a selection in it survives.
export function setText(element, text) {
	if (element.textContent !== (text ?? "")) {
		element.textContent = text ?? "";
	}
}

// Sets the text of several descendants, by selector.
export function fill(parent, texts) {
	Object.entries(texts).forEach(([selector, text]) => setText(parent.querySelector(selector), text));
}

// Gives a list one child for each item, made from a template, and the same child each time.
// A child whose item is gone stays, at the end, for as long as somebody is reading it.
export function drawList(list, items, template, keyOf, draw) {
	const old = new Map([...list.children].map((child) => [child.dataset.key, child]));
	const children = items.map((item, index) => {
		const key = String(keyOf(item, index));
		const child = old.get(key) ?? document.getElementById(template).content.firstElementChild.cloneNode(true);
		old.delete(key);
		child.dataset.key = key;
		child.classList.remove("gone");
		draw(child, item);
		return child;
	});
	for (const child of old.values()) {
		if (child.querySelector("details[open], summary:focus")) {
			child.classList.add("gone");
			children.push(child);
		}
		else {
			child.remove();
		}
	}
	arrange(list, children);
}

export function drawLines(list, lines, draw = setText) {
	drawList(list, lines, "line", (line, index) => index, draw);
}

// Moving an element takes its focus away, so the others move around that one.
function arrange(list, children) {
	children.forEach((child, index) => {
		while (list.children[index] !== child) {
			if (child.contains(document.activeElement)) {
				list.append(list.children[index]);
			}
			else {
				list.insertBefore(child, list.children[index] ?? null);
			}
		}
	});
}
