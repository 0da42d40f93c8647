// What survives a reload. A browser may refuse to store anything, and the game goes on without.

export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`familie-1-${name}`));
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(`familie-1-${name}`, JSON.stringify(value));
  } catch {
    // Nothing is lost but the next reload.
  }
}
