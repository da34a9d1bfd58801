/** A map that iterates over its values, and has the usual methods of an array. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  getName(name) {
    return this.find((entry) => entry.name === name);
  }

  toJSON() {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }
}

for (const name of ["find", "filter", "map", "reduce", "some", "forEach"]) {
  Collection.prototype[name] = function (...parameters) {
    return this.contents[name](...parameters);
  };
}
