const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const CHANGEABLE = { writable: true, configurable: true };

type Fields = Record<string, unknown>;
type View = new (buffer: ArrayBuffer, offset: number, length: number) => object;

function refuse(what: string): never {
  throw Object.assign(new Error(`${what} could not be cloned.`), { name: "DataCloneError" });
}

function tagOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** A copy of an object of a built-in kind that holds no others. */
function copyLeaf(value: object, clone: (value: unknown) => unknown): object | undefined {
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) {
    const view = (globalThis as unknown as Record<string, View>)[tagOf(value)];
    const { length = value.byteLength } = value as Uint8Array;
    return new view(clone(value.buffer) as ArrayBuffer, value.byteOffset, length);
  }
  if ([Number, String, Boolean, BigInt].some((kind) => value instanceof kind)) return Object(value.valueOf());
  if ([WeakMap, WeakSet, Promise, Symbol].some((kind) => value instanceof kind)) refuse(`#<${tagOf(value)}>`);
  return undefined;
}

/** As the HTML standard has it: shared objects and cycles stay so, and an instance of a class becomes plain. */
export function structuredClone<Value>(root: Value): Value {
  const copies = new Map<object, object>();
  function note<Copy extends object>(value: object, copy: Copy): Copy {
    copies.set(value, copy);
    return copy;
  }
  function copyFields(value: object, copy: object): object {
    note(value, copy);
    for (const key of Object.keys(value)) {
      const field = clone((value as Fields)[key]);
      if (key !== "__proto__") (copy as Fields)[key] = field;
      else Object.defineProperty(copy, key, { ...CHANGEABLE, value: field, enumerable: true });
    }
    return copy;
  }
  function clone(value: unknown): unknown {
    if (typeof value === "function" || typeof value === "symbol") refuse(String(value));
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (Array.isArray(value)) return copyFields(value, new Array(value.length));
    if (Object.getPrototypeOf(value) === Object.prototype) return copyFields(value, {});
    if (value instanceof Map) {
      const copy = note(value, new Map());
      for (const [key, item] of value) copy.set(clone(key), clone(item));
      return copy;
    }
    if (value instanceof Set) {
      const copy = note(value, new Set());
      for (const item of value) copy.add(clone(item));
      return copy;
    }
    if (value instanceof Error) {
      const copy = note(value, new (ERRORS.find(({ name }) => name === value.name) ?? Error)(value.message));
      copy.stack = value.stack;
      if (!("cause" in value)) return copy;
      return Object.defineProperty(copy, "cause", { ...CHANGEABLE, value: clone(value.cause) });
    }
    const leaf = copyLeaf(value, clone);
    return leaf ? note(value, leaf) : copyFields(value, {});
  }
  return clone(root) as Value;
}
