import { FileRunStore } from "../../../core/store/files/file_store.ts";
import { testRunStore } from "./contract.ts";

function prepare() {
  const folder = Deno.makeTempDirSync({ prefix: "ttycade-store-" });
  return {
    folder,
    open: () => new FileRunStore(folder),
    dispose: () => Deno.removeSync(folder, { recursive: true }),
  };
}

testRunStore("files", prepare);

testRunStore("files with no cache", () => {
  const storage = prepare();
  Deno.writeTextFileSync(`${storage.folder}/cache`, "");
  return storage;
});
