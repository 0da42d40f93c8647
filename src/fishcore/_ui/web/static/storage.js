// What the page keeps between visits. Each tab has values of its own, so that two tabs cannot change each other's
// games. A new tab starts from the value that any tab stored last.

export class Storage {
  #prefix;
  #own = new Map(); // enough for one visit, where the browser's storage is full or forbidden

  constructor(prefix) {
    this.#prefix = prefix;
  }

  set(key, value) {
    this.setInTab(key, value);
    this.#write("localStorage", key, value);
  }

  // Puts `item` in front of a list, and drops the oldest ones beyond `mostCharacters`.
  keepRecent(key, item, mostCharacters) {
    const items = [item, ...(this.get(key) ?? [])];
    while (items.length > 1 && JSON.stringify(items).length > mostCharacters) items.pop();
    this.set(key, items);
  }

  setInTab(key, value) {
    this.#own.set(key, value);
    this.#write("sessionStorage", key, value);
  }

  get(key) {
    return this.getInTab(key) ?? this.#read("localStorage", key);
  }

  getInTab(key) {
    return this.#own.get(key) ?? this.#read("sessionStorage", key);
  }

  #read(place, key) {
    try {
      return JSON.parse(window[place].getItem(this.#prefix + key));
    } catch {
      return null;
    }
  }

  #write(place, key, value) {
    try {
      window[place].removeItem(this.#prefix + key); // if there is no room, nothing is better than an older value
      window[place].setItem(this.#prefix + key, JSON.stringify(value));
    } catch {
      // See #own.
    }
  }
}
