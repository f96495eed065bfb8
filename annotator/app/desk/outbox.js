// What the reviewer has done and the server has yet to confirm.
// Each event has a storage key of its own, so that two tabs never overwrite each other.

class Outbox {
  constructor(desk) {
    this.prefix = `judgeproof:${desk}:`;
    this.onlyInMemory = new Map();
  }

  add(fields) {
    // Not randomUUID(), which a page served over plain HTTP lacks.
    const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
    const event = { ...fields, id };
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(event));
    } catch {
      this.onlyInMemory.set(id, event);
    }
    return event;
  }

  remove(id) {
    if (!this.onlyInMemory.delete(id)) localStorage.removeItem(this.prefix + id);
  }

  events() {
    const events = [...this.onlyInMemory.values()];
    try {
      for (const key of Object.keys(localStorage)) {
        const event = key.startsWith(this.prefix) && JSON.parse(localStorage.getItem(key));
        if (event) events.push(event);
      }
    } catch {
      // Storage is switched off, and all events are in memory.
    }
    return events.sort((first, second) => first.at - second.at);
  }
}
