// Two players play a deal on table_server.py, and each checks its shuffle: node client.js URL
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { randomBytes } from "node:crypto";
import WebSocket from "ws";
import { check, commit, mix } from "./fair.js";
import type { Action, Event, Message, Update } from "./wire.js";

type Shuffle = { promise: string; seeds: string[]; secret: string | null };
type Reply = ((Message | Update) & { dealt: Shuffle | null; next: Shuffle }) | { error?: unknown };

/** The whole message, from the one before and an update. Nothing, if an update was missed. */
function merge({ view }: Message, update: Update): Message | undefined {
  if (view.seq !== update.after) return undefined;
  const seats = [...view.seats];
  for (const { seat, ...changes } of update.seats) seats[seat] = { ...seats[seat], ...changes };
  return { view: { ...view, ...update.view, seats }, events: update.events, legal: update.legal };
}

/** Draw and discard until the closed deck has been reshuffled, and then drop. */
function choose({ view, legal }: Message, events: Event[]): Action {
  if (view.phase === "discard") return legal[view.seq % 7];
  const isEnough = events.slice(0, -9).some((event) => event.kind === "reshuffled");
  return { type: isEnough ? "drop" : view.seq % 5 ? "draw_closed" : "draw_open" };
}

/** The types are exact, so the build fails if either of these slips compiles. */
function slips({ view }: Message): unknown[] {
  // @ts-expect-error: there is no such key
  const misspelt = view.is_my_tunr;
  // @ts-expect-error: there is no such card
  const discard: Action = { type: "discard", card: "1S" };
  return [misspelt, discard];
}

async function play(url: string): Promise<string> {
  const socket = new WebSocket(url);
  await once(socket, "open");
  socket.send(randomBytes(32).toString("hex"));
  const seed = randomBytes(16).toString("hex");
  const messages: Message[] = [];
  let promise: string | undefined;

  for await (const [data] of on(socket, "message")) {
    const reply: Reply = JSON.parse(String(data));
    if (!("view" in reply)) {
      assert.equal(reply.error, undefined);
      continue;
    }
    if (promise === undefined) {
      promise = reply.next.promise; // only now is it safe to give a seed
      socket.send(JSON.stringify({ seed, updates: true }));
    }
    const message = "after" in reply ? merge(messages.at(-1)!, reply) : reply;
    assert.ok(message, "an update was missed; connect again for a whole message");
    messages.push(message);
    const [{ view }, { dealt }] = [message, reply];
    if (message.legal.length) {
      const action = choose(message, messages.flatMap(({ events }) => events));
      socket.send(JSON.stringify({ seq: view.seq, action }));
    } else if (view.result && dealt?.secret) {
      assert.equal(commit(dealt.secret), promise);
      assert.ok(dealt.seeds.includes(seed));
      check(mix(dealt.secret, dealt.seeds), messages);
      assert.throws(() => check(mix(dealt.secret!, ["another seed"]), messages));
      socket.close();
      return `seat ${view.seat}: ${view.result.chips?.[view.seat!]} chips, ${messages.length} messages checked`;
    }
  }
  throw new Error("the server went away");
}

const url = process.argv[2];
console.log((await Promise.all([play(url), play(url)])).join("\n"));
