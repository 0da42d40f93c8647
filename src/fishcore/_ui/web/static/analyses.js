// What searches have found, by the question asked, so that coming back to a position loses nothing.

const MOST_KEPT = 200;

export const kept = new Map();

export const isProven = (candidate) => Boolean(candidate?.margin.kind.startsWith("proven"));
export const isFinished = (analysis) => Boolean(analysis?.done || analysis?.stopped || analysis?.halted);

// Gives what to show. If other tabs have taken the engine's tables, proofs stay until the search has caught up.
export function keep(subject, message) {
  const earlier = kept.get(subject);
  const proofs = (analysis) => analysis?.candidates?.filter(isProven).length ?? -1;
  const { verdict, chances, why, candidates } = proofs(earlier) > proofs(message) ? earlier : message;
  const latest = { ...message, verdict, chances, why, candidates };
  if (candidates) kept.set(subject, latest);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return latest;
}

export function progressOf({ busy, done, stopped, halted, exhausted, proven, testing, effort }) {
  if (busy) return "Waiting for other searches to finish…";
  const states = [
    [proven, "Every move is proven"],
    [halted, "Stopped"],
    [stopped, "Stopped to give another page its turn"],
    [exhausted, "Every likely line has been followed to its end"],
    [done, "Time is up"],
    [true, testing || "Searching"],
  ];
  return [states.find(([holds]) => holds)[1], effort].filter(Boolean).join(" · ");
}
