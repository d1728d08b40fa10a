// Loaded before a program, it adds a last line of output: the most megabytes that were ever resident.
addEventListener("unload", () => {
  console.log(Number(/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync("/proc/self/status"))![1]) / 1024);
});
