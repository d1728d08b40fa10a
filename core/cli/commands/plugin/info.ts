import { describeFailure, Failure, UsageError } from "../../../base/errors.ts";
import { complete } from "../../../base/work/work.ts";
import type { Listing } from "../../../catalog/listing.ts";
import { readRecord, type Source } from "../../../catalog/packages/install_record.ts";
import { withScratch } from "../../../catalog/packages/scratch.ts";
import { openSource, sourceText } from "../../../catalog/packages/source.ts";
import type { Collection } from "../../../catalog/publishing/collection.ts";
import { parseGameId, qualifiedId } from "../../../engine/game/game_id.ts";
import type { Manifest } from "../../../engine/game/manifest.ts";
import { acceptedText, defaultText } from "../../../engine/game/options.ts";
import { loadSandboxed } from "../../../sandbox/mod.ts";
import { drawStill } from "../../../screens/previews/still.ts";
import { wrap } from "../../../sdk/text.ts";
import { appearanceFor } from "../../../terminal/capabilities.ts";
import { plainLines } from "../../../terminal/output/plain_lines.ts";
import { pluginsFolder } from "../../../store/paths.ts";
import type { Call } from "../../command.ts";
import { table } from "../../output.ts";
import { findSource, isGameName, printCollection, requireId } from "./sources.ts";
import { gameJson } from "../list.ts";

const PICTURE = { width: 64, height: 19 };
const TEXT_WIDTH = 78;

/** A game, where it is from unless it is built in, and whether it can be played now. */
type Subject = Listing & { source?: Source; installed: boolean };

function installedSubject({ player, args: [typed] }: Call): Subject | undefined {
  const { catalog } = player.arcade;
  const game = isGameName(parseGameId(typed!).id) ? catalog.get(typed!.toLowerCase()) : undefined;
  if (!game) return undefined;
  const record = game.builtin ? undefined : readRecord(pluginsFolder(), game.manifest.id);
  return { ...game, source: record?.source, installed: true };
}

async function offeredSubject(call: Call): Promise<Subject | Collection & { source: Source }> {
  const { source, ids } = await findSource(call);
  return withScratch(pluginsFolder(), async (scratch) => {
    const { collection, read } = await openSource(source, scratch);
    if (collection && ids.length === 0 && collection.games.length !== 1) return { ...collection, source };
    const offer = await read(ids[0]);
    const { manifest } = offer.plugin;
    requireId(manifest.id, ids[0]);
    return {
      manifest,
      builtin: false,
      load: () => loadSandboxed(offer.plugin),
      source: offer.source,
      installed: false,
    };
  });
}

/** The first frame, without colour. A game that fails to draw it is still described. */
async function pictureOf({ player, io }: Call, subject: Subject): Promise<string[]> {
  const { ascii } = appearanceFor(player.settings, io.env);
  const [width, height] = subject.manifest.minSize;
  const size = { width: Math.max(PICTURE.width, width), height: Math.max(PICTURE.height, height) };
  const look = { ascii, colors: 0, reducedMotion: true };
  let game;
  try {
    game = await subject.load();
    const cells = await complete(drawStill(player, game, { ...size, options: {}, look, fullFrame: true }));
    const lines = plainLines(cells, ascii);
    return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    io.warn(`It has no picture: ${describeFailure(error)}`);
    return [];
  } finally {
    game?.unload();
  }
}

/** These fields are a public interface. */
function infoJson(
  { player }: Call,
  manifest: Manifest,
  source: Source | undefined,
  picture: string[],
): object {
  const { api, revision, author = null, homepage = null, license = null } = manifest;
  const options = Object.entries(manifest.options ?? {}).map(([name, spec]) => (
    { name, type: spec.type, description: spec.description, default: defaultText(spec) || null }
  ));
  return {
    ...gameJson({ manifest, builtin: !source }),
    options,
    api,
    revision,
    author,
    homepage,
    license,
    source: source ? sourceText(source) : null,
    installed: !source || player.arcade.catalog.get(qualifiedId(manifest.id, false)) !== undefined,
    picture,
  };
}

function infoLines({ manifest, source, installed }: Subject, picture: string[]): string[] {
  const { id, name, version, description, author, license, homepage, levels, bots, options = {} } = manifest;
  const facts = {
    Id: id,
    Author: author ?? "not given",
    Licence: license ?? "not given",
    Homepage: homepage,
    Origin: source ? sourceText(source) : "built in",
    Installed: installed ? "yes" : undefined,
    Levels: levels && String(levels.length),
    Bots: bots && Object.keys(bots).join(", "),
  };
  const optionLines = Object.entries(options).flatMap(([name, spec]) => {
    const standard = defaultText(spec) && ` Default: ${defaultText(spec)}.`;
    const text = `${spec.description.replace(/\.$/, "")}. Takes ${acceptedText(spec)}.${standard}`;
    return wrap(text, TEXT_WIDTH - 18).map((line, row) => [row === 0 ? `--${name}` : "", line]);
  });
  const parts = [
    [`${name} ${version}`, ...wrap(description, TEXT_WIDTH)],
    table(Object.entries(facts).flatMap(([label, text]) => text ? [[label, text]] : [])),
    table(optionLines),
    picture,
  ];
  return parts.filter((lines) => lines.length > 0).flatMap((lines) => ["", ...lines]).slice(1);
}

export async function pluginInfo(call: Call): Promise<void> {
  const { io, flags, args } = call;
  const subject = (args[1] === undefined ? installedSubject(call) : undefined) ?? await offeredSubject(call);
  if ("games" in subject) {
    if (flags.json) {
      return io.printJson(subject.games.map(({ manifest }) => infoJson(call, manifest, subject.source, [])));
    }
    printCollection(io, subject);
    if (subject.games.length === 0) throw new UsageError("It holds no usable game.");
    return io.print("", "Name one of these games after the source to see more.");
  }
  const picture = await pictureOf(call, subject);
  if (flags.json) io.printJson(infoJson(call, subject.manifest, subject.source, picture));
  else io.print(...infoLines(subject, picture));
}
