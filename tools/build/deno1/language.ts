// Methods that Deno 2.4 has, for both threads.

function supply(target: object, methods: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

supply(Promise, { try: (call: () => unknown) => new Promise((resolve) => resolve(call())) });
supply(URL, { parse: (url: string, base?: string) => URL.canParse(url, base) ? new URL(url, base) : null });

for (const { prototype } of [Blob, Response]) {
  supply(prototype, {
    async bytes(this: Blob) {
      return new Uint8Array(await this.arrayBuffer());
    },
  });
}

supply(Set.prototype, {
  union(this: Set<unknown>, other: Set<unknown>) {
    return new Set([...this, ...other]);
  },
  intersection(this: Set<unknown>, other: Set<unknown>) {
    return new Set([...this].filter((item) => other.has(item)));
  },
  difference(this: Set<unknown>, other: Set<unknown>) {
    return new Set([...this].filter((item) => !other.has(item)));
  },
});
