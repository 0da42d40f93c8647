// Builds elements, and pictures from the shapes in pictures.svg.

// Each family has a shape of its own, so that nobody depends on colour. The points say where its parents' things go.
export const LOOKS = [
  { colour: "red", shape: "round", head: "60 25", tilt: 8, eye: "72 47", lip: "77 61" },
  { colour: "yellow", shape: "pointed", head: "61 29", tilt: 30, eye: "67 48", lip: "78 59" },
  { colour: "green", shape: "long", head: "74 39", tilt: 8, eye: "79 51", lip: "85 62" },
  { colour: "blue", shape: "boxy", head: "69 26", tilt: 4, eye: "73 46", lip: "76 62" },
];

// Babies lie like the pips of a die, to be counted at a glance: their size, and their middles.
const PIPS = {
  1: [56, [50, 50]],
  2: [50, [29, 29], [71, 71]],
  3: [43, [24, 23], [50, 50], [76, 77]],
  4: [44, [27, 27], [73, 27], [27, 73], [73, 73]],
  5: [38, [21, 21], [79, 21], [50, 50], [21, 79], [79, 79]],
};

export const $ = (selector) => document.querySelector(selector);

export function element(tag, attributes = {}, ...children) {
  const isDrawn = tag === "svg" || tag === "use";
  const made = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export async function loadPictures() {
  const text = await (await fetch("static/pictures.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

const use = (name, transform = "") => element("use", { href: `#${name}`, transform });
const drawing = (classes, ...parts) =>
  element("svg", { viewBox: "0 0 100 100", class: classes, "aria-hidden": true }, ...parts);

export const icon = (name) => drawing(name, use(name));

export function baby(look, isMissing = false) {
  return drawing(`baby ${look.colour} ${isMissing ? "missing" : ""}`, use(look.shape));
}

export function mama(look) {
  const things = [use("lashes", `translate(${look.eye})`), use("flower", `translate(${look.head}) translate(-8 -2)`)];
  return drawing(`mama ${look.colour}`, use(look.shape), ...things);
}

export function papa(look, isMissing = false) {
  const hat = use("hat", `translate(${look.head}) rotate(${look.tilt})`);
  const moustache = use("moustache", `translate(${look.lip}) scale(.85)`);
  return drawing(`papa ${look.colour} ${isMissing ? "missing" : ""}`, use(look.shape), hat, moustache);
}

// `looks` has each player's.
export function portrait(tile, looks) {
  if (tile.kind === "predator") return icon("shark");
  const look = looks[tile.player];
  if (tile.kind === "papa") return papa(look);
  const [size, ...middles] = PIPS[tile.babies];
  const place = ([x, y]) => `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return drawing(`babies ${look.colour}`, ...middles.map((middle) => use(look.shape, place(middle))));
}

export function face(tile, looks) {
  return element("span", { class: `face ${looks[tile.player]?.colour ?? "danger"}` }, portrait(tile, looks));
}

// For screen readers: the page shows no words.
export function nameOf(tile, looks) {
  if (tile.kind === "predator") return "predator";
  const { colour } = looks[tile.player];
  return tile.kind === "papa" ? `${colour} Papa` : `${tile.babies} ${colour} ${tile.babies > 1 ? "babies" : "baby"}`;
}
