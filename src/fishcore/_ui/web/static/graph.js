// The margin through a reviewed game: solid where it is proven, dotted where it is estimated.

import { $, svg } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [30, 350, 22, 120];
const graph = $("#graph");

// Point n is the position after n moves. `goTo(n)` is called for a click on it.
export function showGraph({ margins, player, decisive, moves }, ply, goTo) {
  const reach = Math.max(2, ...margins.map(({ fish }) => Math.abs(fish)));
  const last = Math.max(1, margins.length - 1);
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / last;
  const y = (fish) => (TOP + BOTTOM) / 2 - ((BOTTOM - TOP) / 2) * (fish / reach);
  const label = `${player}’s margin in fish: dotted is estimated, solid is proven`;
  const axes = [reach, 0, -reach].flatMap((fish) => [
    svg("path", { class: "axis", d: `M${LEFT} ${y(fish)}H${RIGHT}` }),
    svg(
      "text",
      { x: LEFT - 5, y: y(fish) + 3, "text-anchor": "end" },
      fish > 0 ? `+${fish}` : `${fish}`.replace("-", "−"),
    ),
  ]);
  const trace = margins.slice(1).map((after, index) => {
    const kind = after.exact && margins[index].exact ? "proven" : "estimate";
    return svg("path", {
      class: `trace ${kind}`,
      d: `M${x(index)} ${y(margins[index].fish)}L${x(index + 1)} ${y(after.fish)}`,
    });
  });
  const decidingMove = decisive
    ? [svg("circle", { class: "decisive", cx: x(decisive - 1), cy: y(margins[decisive - 1].fish), r: 6 })]
    : [];
  const marked = moves.flatMap(({ mark }, index) =>
    mark ? svg("circle", { class: mark, cx: x(index), cy: y(margins[index].fish), r: 3 }) : [],
  );
  const cursor = svg("path", { class: "cursor", d: `M${x(ply)} ${TOP - 3}V${BOTTOM + 3}` });
  graph.setAttribute("aria-label", label);
  graph.replaceChildren(svg("text", { x: 8, y: 12 }, label), ...axes, cursor, ...trace, ...marked, ...decidingMove);
  graph.onclick = (event) => {
    const across = new DOMPoint(event.clientX, event.clientY).matrixTransform(graph.getScreenCTM().inverse()).x;
    goTo(Math.min(margins.length - 1, Math.max(0, Math.round(((across - LEFT) / (RIGHT - LEFT)) * last))));
  };
}
