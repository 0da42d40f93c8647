// What a view shows lives in the URL, as #view?position=...&moves=..., and in the browser's storage for a later visit.

export function readAddress() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/s);
  return { view, state: query ? Object.fromEntries(new URLSearchParams(query)) : null };
}

function address(view, state) {
  const given = Object.entries(state ?? {}).filter(([, value]) => value !== "" && value !== undefined);
  const query = String(new URLSearchParams(given)).replace(/%2F|%2C|%3D/g, decodeURIComponent);
  return `#${view}${query && "?"}${query}`;
}

// Opens a view as a new page of the history, so that Back returns to what was there.
export function go(view, state) {
  history.pushState(null, "", address(view, state));
  dispatchEvent(new PopStateEvent("popstate"));
}

export function remember(view, state) {
  store(view, state);
  history.replaceState(null, "", address(view, state));
}

export function store(key, value) {
  try {
    localStorage.setItem(`fishcore.1.${key}`, JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden. The URL still holds the game.
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`fishcore.1.${key}`));
  } catch {
    return null;
  }
}

export const list = (text) => (text ? text.split(",") : []);
