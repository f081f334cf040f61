// The shuffle and its audit, written from the manual alone.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { Event, View } from "./wire.js";

type Seed = string | Buffer;

function tagged(seed: Seed): Buffer {
  assert.ok(typeof seed !== "string" || !/\p{Surrogate}/u.test(seed), "half of a surrogate pair");
  return Buffer.concat([Buffer.from(typeof seed === "string" ? "s" : "b"), Buffer.from(seed)]);
}

const stream = (seed: Seed, label: string, outputLength: number) =>
  createHash("shake256", { outputLength }).update(`rummy13/${label}\0`).update(tagged(seed)).digest();

export const commit = (secret: Seed) => stream(secret, "fair/commit", 32).toString("hex");

export function mix(secret: Seed, seeds: Seed[]): Buffer {
  const fields = [secret, ...seeds].map(tagged).flatMap((field) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(field.length);
    return [length, field];
  });
  return stream(Buffer.concat(fields), "fair/mix", 32);
}

function shuffled(cards: string[], seed: Seed, label: string): string[] {
  const words = stream(seed, label, 4096);
  const result = [...cards];
  for (let i = result.length - 1, at = 0; i > 0; at += 4) {
    const word = words.readUInt32BE(at);
    if (word >= 2 ** 32 - (2 ** 32 % (i + 1))) continue;
    const other = word % (i + 1);
    [result[i], result[other]] = [result[other], result[i]];
    i--;
  }
  return result;
}

/** Deal again, and hold each card in a deal's events to that. Returns how many it checked. */
export function check(seed: Seed, { table, seats, seat: me, cut_card }: View, events: Event[]): number {
  const ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
  const deck = [..."SHDC"].flatMap((suit) => ranks.map((rank) => rank + suit));
  const pack = deck.flatMap((card) => Array(table.decks).fill(card));
  let closed = shuffled([...pack, ...Array(table.printed_jokers).fill("JK")], seed, "deal/1");
  const hands = seats.map((seat) => closed.splice(0, seat.status === "out" ? 0 : table.hand_size));
  const cut = cut_card === null ? undefined : closed.shift(); // once a deal is settled, any cut is open
  const open: string[] = [];
  let [reshuffles, checked] = [0, 0];

  function expect(told: string | null, card: string | undefined): string {
    if (told !== null) assert.equal(told, card), checked++;
    return card!;
  }
  function takeOut(hand: string[], card: string): string {
    return expect(card, hand.includes(card) ? hand.splice(hand.indexOf(card), 1)[0] : undefined);
  }
  function expectHand(told: string[], hand: string[]): void {
    assert.deepEqual([...told].sort(), [...hand].sort());
    checked += told.length;
  }

  for (const event of events) {
    if (event.kind === "dealt") expectHand(event.hand, me === null ? [] : hands[me]);
    else if (event.kind === "cut" || event.kind === "saw_cut") expect(event.card, cut);
    else if (event.kind === "turned_up") open.push(expect(event.card, closed.shift()));
    else if (event.kind === "drew_closed") hands[event.seat].push(expect(event.card, closed.shift()));
    else if (event.kind === "drew_open") hands[event.seat].push(expect(event.card, open.pop()));
    else if (event.kind === "declared") takeOut(hands[event.seat], event.card);
    else if (event.kind === "discarded" || event.kind === "wrong_show")
      open.push(takeOut(hands[event.seat], event.card));
    else if (event.kind === "reshuffled")
      closed = shuffled(open.splice(0, open.length - 1), seed, `deal/1/reshuffle/${++reshuffles}`);
    else if (event.kind === "deal_ended")
      for (const [seat, show] of event.result.shows.entries())
        if (show) expectHand([...show.melds.flatMap((meld) => meld.cards), ...show.loose], hands[seat]);
  }
  const endings = events.filter(({ kind }) => kind === "deal_ended" || kind === "voided");
  assert.equal(endings.length, 1, "the events must go on to the end of one deal");
  return checked;
}
