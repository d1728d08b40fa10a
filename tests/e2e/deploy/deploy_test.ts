// The files in deploy/, with only their paths, addresses and ports changed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { connect as connectTls } from "node:tls";
import { ROOT, scratchFolder, ttycade } from "../../support/cli.ts";
import { lacksSsh, newPerson, startHost, until } from "../../support/host.ts";
import { freePort, lacksPostgres, startPostgres } from "../../support/postgres.ts";
import { lacks } from "../../support/programs.ts";
import { soakTest } from "../../support/soak.ts";
import { request, visit } from "../../core/server/web/site.ts";

const NAME = "arcade.example.org";

function shipped(file, changes) {
  return Object.entries(changes).reduce((text, [old, value]) => {
    assert.ok(text.includes(old), `${file} has no ${old}`);
    return text.replaceAll(old, value);
  }, Deno.readTextFileSync(`${ROOT}deploy/${file}`));
}

function write(name, text) {
  const path = `${scratchFolder()}/${name}`;
  Deno.writeTextFileSync(path, text);
  return path;
}

const run = (...program) => ttycade([], { program });
const assignments = (lines) => Object.fromEntries(lines.map((line) => /^(\w+)=(.*)/.exec(line).slice(1)));

/** Runs the unit's command line in its environment, as systemd would, but on loopback. */
async function startUnit(database) {
  const [ssh, http, metrics, link] = Array.from({ length: 4 }, freePort);
  const unit = shipped("ttycade.service", { "%S": scratchFolder(), "DENO_DIR=%C/ttycade ": "" });
  const setting = (name) => new RegExp(`^${name}=(.*)`, "m").exec(unit)[1];
  const file = shipped("ttycade.env", {
    "--public ": "",
    "--ssh 2222": `--ssh ${ssh}`,
    "--http 8080": `--http ${http}`,
    "--metrics 9464": `--metrics ${metrics}`,
    "10.0.0.11:7070": `127.0.0.1:${link}`,
    "10.0.0.2 ": "127.0.0.1 ",
    "postgres://ttycade:PASSWORD@10.0.0.3/ttycade": database,
  });
  const env = assignments([...setting("Environment").split(" "), ...file.match(/^\w.*/gm)]);
  const [, command, format, ...flags] = setting("ExecStart").replace("$FLAGS", env.FLAGS).split(" ");
  assert.deepEqual([command, format], ["serve", "--json"]);
  const home = setting("WorkingDirectory");
  Deno.mkdirSync(home);
  const node = await startHost(flags, { home, env });
  assert.deepEqual(node.ports, { ssh, http, metrics });
  return Object.assign(node, {
    health: async () => (await request(node, "GET /healthz")).status,
    origin: `http://127.0.0.1:${http}`,
  });
}

async function balancerFor(nodes) {
  const [ssh, https, http] = Array.from({ length: 3 }, freePort);
  const pem = write("arcade.pem", "");
  const subject = [
    "-subj",
    `/CN=${NAME}`,
    "-addext",
    `subjectAltName=DNS:${NAME}`,
    "-addext",
    "basicConstraints=CA:FALSE",
  ];
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
  await run("openssl", "req", "-x509", ...kind, ...subject, "-keyout", `${pem}.key`, "-out", pem);
  const certificate = Deno.readTextFileSync(pem);
  Deno.writeTextFileSync(pem, certificate + Deno.readTextFileSync(`${pem}.key`));
  const config = shipped("haproxy.cfg", {
    "bind :22": `bind 127.0.0.1:${ssh}`,
    "bind :443": `bind 127.0.0.1:${https}`,
    "bind :80": `bind 127.0.0.1:${http}`,
    "/etc/haproxy/arcade.pem": pem,
    ...Object.fromEntries(nodes.flatMap(({ ports }, at) => [
      [`10.0.0.1${at + 1}:2222`, `127.0.0.1:${ports.ssh}`],
      [`10.0.0.1${at + 1}:8080`, `127.0.0.1:${ports.http}`],
    ])),
  });
  return { ports: { ssh, https, http }, certificate, file: write("haproxy.cfg", config) };
}

async function startBalancer(nodes) {
  const balancer = { ...await balancerFor(nodes), log: "" };
  const options = { args: ["-db", "-f", balancer.file], stdout: "piped", stderr: "null" };
  const child = new Deno.Command("haproxy", options).spawn();
  const logging = (async () => {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) balancer.log += text;
  })();
  await until("HAProxy", () => {
    const socket = connect(balancer.ports.http, "127.0.0.1");
    return once(socket, "connect").catch(() => false).finally(() => socket.destroy());
  });
  return Object.assign(balancer, {
    async [Symbol.asyncDispose]() {
      child.kill();
      await Promise.all([child.status, logging]);
    },
  });
}

Deno.test("systemd finds no fault in the unit", { ignore: lacks("systemd-analyze") }, async () => {
  const unit = write(
    "ttycade.service",
    shipped("ttycade.service", { "/usr/local/bin/ttycade": Deno.execPath() }),
  );
  const { code, stderr } = await run("systemd-analyze", "verify", unit);
  // An unknown setting is only a warning. Those about the machine's own units are not ours.
  assert.deepEqual([code, stderr.split("\n").filter((line) => line.includes("ttycade"))], [0, []]);
});

const lacksBalancer = lacks("haproxy") || lacks("openssl");

Deno.test("HAProxy finds no fault in its file", { ignore: lacksBalancer }, async () => {
  const { file } = await balancerFor(Array(2).fill({ ports: { ssh: 1, http: 1 } }));
  const { code, stderr } = await run("haproxy", "-c", "-dW", "-f", file);
  assert.equal(code, 0, stderr);
});

Deno.test("the unit's command serves, has metrics, and stops with 0", async () => {
  await using node = await startUnit("arcade.sqlite");
  assert.equal(await node.health(), 200);
  assert.match(
    await (await fetch(`http://127.0.0.1:${node.ports.metrics}/metrics`)).text(),
    /^ttycade_healthy 1$/m,
  );
  assert.equal(await node.stop(), 0);
});

soakTest("two nodes behind HAProxy see real addresses, and it follows their health", {
  ignore: lacksBalancer || lacksSsh() || lacksPostgres(),
}, async (t) => {
  using postgres = await startPostgres();
  await using first = await startUnit(postgres.url);
  await using second = await startUnit(postgres.url);
  await using balancer = await startBalancer([first, second]);
  const ada = newPerson("ada");
  const front = Object.create(first, { ports: { value: balancer.ports } });
  const name = async (from) => (await front.run(ada, "name", { sshOptions: ["-b", from] })).stdout;
  const connected = (address) =>
    [first, second].map(({ events }) =>
      events.filter((each) => each.event === "connected" && each.address === address).length
    );

  await t.step("SSH", async () => {
    for (let count = 0; count < 4; count++) assert.match(await name("127.0.0.7"), /ada/);
    await until("the log", () => connected("127.0.0.7").every((count) => count > 0));
  });

  await t.step("HTTPS and its WebSocket", async () => {
    const { ports, certificate } = balancer;
    const plain = await request({ ports, origin: `http://${NAME}` }, "GET /join/K7QM");
    assert.match(plain.text, /^HTTP\/1.1 301[^]*location: https:\/\/arcade.example.org\/join\/K7QM/);
    const site = {
      origin: `https://${NAME}`,
      connect: () =>
        connectTls({
          host: "127.0.0.1",
          port: ports.https,
          localAddress: "127.0.0.8",
          servername: NAME,
          ca: certificate,
        }),
    };
    const { cookie } = await request(site, "POST /cookie");
    assert.match(cookie, /^__Host-ttycade=/);
    using socket = await visit(site, ["snake"], { cookie, "x-forwarded-for": "192.0.2.1" });
    await socket.sees("Quit");
    await until("the log", () => connected("127.0.0.8").includes(1));
  });

  await t.step("without the database both are down, and then up again", async () => {
    await postgres.stop();
    await until(
      "HAProxy",
      () => /web\/node1 is DOWN.*503/.test(balancer.log) && /web\/node2 is DOWN/.test(balancer.log),
    );
    await postgres.start();
    await until(
      "HAProxy",
      () => /ssh\/node1 is UP/.test(balancer.log) && /ssh\/node2 is UP/.test(balancer.log),
    );
  });

  await t.step("a node that has stopped costs nobody a connection", async () => {
    assert.equal(await second.stop(), 0);
    for (let count = 0; count < 3; count++) assert.match(await name("127.0.0.9"), /ada/);
  });
});
