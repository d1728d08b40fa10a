import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { testRunStore } from "../contract.ts";

testRunStore("SQLite", () => {
  const folder = Deno.makeTempDirSync();
  const stores = [];
  return {
    async open() {
      const store = await HostStore.open(`${folder}/arcade.sqlite`, { now: () => Date.parse("2050-01-01") });
      stores.push(store);
      const ofPlayer = async (name) => store.runsOf((await store.credentials.signIn({ key: name }, name)).id);
      return Object.assign(await ofPlayer("Ada"), { ofPlayer });
    },
    async dispose() {
      for (const store of stores) await store.close();
      Deno.removeSync(folder, { recursive: true });
    },
  };
});
