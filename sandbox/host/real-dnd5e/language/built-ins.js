/** The members that dnd5e expects on JavaScript's own types: Foundry's additions, and standard ones that Node 20 lacks. */

function extend(target, members) {
  for (const [name, value] of Object.entries(members)) {
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/** Methods that work as their namesakes on an array do. */
function asOnArrays(names, wrap = (result) => result) {
  const method = (name) =>
    function (...parameters) {
      return wrap([...this][name](...parameters));
    };
  return Object.fromEntries(names.map((name) => [name, method(name)]));
}

const SET_MEMBERS = {
  ...asOnArrays(["every", "some", "find", "reduce"]),
  ...asOnArrays(["map", "filter"], (values) => new Set(values)),
  first() {
    return this.values().next().value;
  },
  union(other) {
    return new Set([...this, ...other]);
  },
  intersection(other) {
    return this.filter((value) => other.has(value));
  },
  difference(other) {
    return this.filter((value) => !other.has(value));
  },
  symmetricDifference(other) {
    return this.difference(other).union(other.difference(this));
  },
  intersects(other) {
    return this.some((value) => other.has(value));
  },
  isSubsetOf(other) {
    return this.every((value) => other.has(value));
  },
  equals(other) {
    return this.size === other.size && this.isSubsetOf(other);
  },
  toObject() {
    return [...this];
  },
};

const ARRAY_MEMBERS = {
  filterJoin(separator) {
    return this.filter(Boolean).join(separator);
  },
  findSplice(test, ...replacement) {
    const index = this.findIndex(test);
    return index < 0 ? null : this.splice(index, 1, ...replacement)[0];
  },
  partition(test) {
    return [this.filter((value) => !test(value)), this.filter(test)];
  },
};

const STRING_MEMBERS = {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
  titleCase() {
    return this.toLowerCase().replace(/(?<=^| )\S/g, (letter) => letter.toUpperCase());
  },
  slugify({ replacement = "-", strict = false, lowercase = true } = {}) {
    const plain = this.normalize("NFD").replace(/\p{M}/gu, "").trim();
    const slug = (lowercase ? plain.toLowerCase() : plain).replace(/[\s-]+/g, replacement);
    return strict ? slug.replace(new RegExp(`[^a-zA-Z0-9${replacement}]`, "g"), "") : slug;
  },
};

const NUMBER_MEMBERS = {
  toNearest(interval = 1, method = "round") {
    return Number((Math[method](this / interval) * interval).toFixed(8));
  },
  between(a, b) {
    return this >= Math.min(a, b) && this <= Math.max(a, b);
  },
  signedString() {
    return this < 0 ? `${this}` : `+${this}`;
  },
  paddedString(digits) {
    return `${this}`.padStart(digits, "0");
  },
};

export function extendBuiltIns() {
  extend(Set.prototype, SET_MEMBERS);
  extend(Array.prototype, ARRAY_MEMBERS);
  extend(String.prototype, STRING_MEMBERS);
  extend(Number.prototype, NUMBER_MEMBERS);
  extend(Object.getPrototypeOf(Object.getPrototypeOf([].values())), {
    ...asOnArrays(["every", "some", "find", "reduce", "forEach"]),
    ...asOnArrays(["map", "filter", "flatMap"], (values) => values.values()),
    toArray() {
      return [...this];
    },
  });
  extend(Array, { fromRange: (length, first = 0) => Array.from({ length }, (_, index) => first + index) });
  extend(Number, {
    isNumeric: (value) => !Array.isArray(value) && value !== null && value !== "" && !Number.isNaN(Number(value)),
  });
  extend(Promise, {
    withResolvers() {
      const settlers = {};
      const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
      return { promise, ...settlers };
    },
  });
  extend(Math, {
    clamp: (value, min, max) => Math.min(Math.max(value, min), max),
    toRadians: (degrees) => (degrees * Math.PI) / 180,
  });
}
