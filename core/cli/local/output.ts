import { Failure } from "../../base/errors.ts";
import { causeOf } from "../../base/files.ts";
import { writeOutputSync } from "../../terminal/local/stdio.ts";
import { Output, OutputClosed } from "../output.ts";

/** This process's standard output and standard error. */
export class LocalOutput extends Output {
  printBytes(bytes: Uint8Array): void {
    try {
      writeOutputSync(bytes);
    } catch (cause) {
      throw cause instanceof Deno.errors.BrokenPipe
        ? new OutputClosed()
        : new Failure(`Cannot write the output: ${causeOf(cause)}.`);
    }
  }

  protected writeError(text: string): void {
    const bytes = new TextEncoder().encode(text);
    try {
      for (let done = 0; done < bytes.length;) done += Deno.stderr.writeSync(bytes.subarray(done));
    } catch {
      // There is nowhere left to say so.
    }
  }
}
