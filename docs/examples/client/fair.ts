// The shuffle and its audit, written from the manual alone.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { Message, View } from "./wire.js";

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

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const DECK = [..."SHDC"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const UNSETTLED = ["draw", "discard", "submit"];
const WAYS_OUT: Record<string, string> = {
  first_drop: "first_drop", middle_drop: "middle_drop", forfeited: "forfeit", wrong_show: "wrong_show",
};
const REMEMBERED = 52; // of the cards that a seat took or threw

const same = (told: unknown, truth: unknown) => assert.deepEqual(told, truth);
const sorted = (cards: readonly string[]) => [...cards].sort();
const count = (cards: readonly unknown[], card: unknown) => cards.filter((c) => c === card).length;
const holds = (hand: string[], cards: readonly unknown[]) =>
  assert.ok(cards.every((card) => count(cards, card) <= count(hand, card)), "a card is not held");

function wildCards({ pack }: View["table"]["rules"], cut: string | null): string[] {
  const code = DECK.indexOf(cut === "JK" && pack.joker_cut === "ace" ? "AS" : cut!);
  const isBlack = (other: number) => other < 13 || other >= 39;
  return DECK.filter((card, other) => {
    const above = (other - code + 52) % 13;
    const isWild = {
      rank: above === 0,
      opposite_colour: above === 0 && isBlack(other) !== isBlack(code),
      rank_above: above === 1,
      rank_and_neighbours: above === 0 || (card.at(-1) === DECK[code]?.at(-1) && [1, 12].includes(above)),
    }[pack.wild_cards];
    return (code >= 0 && isWild) || RANKS[other % 13] === pack.always_wild;
  });
}

/** Deal again, and hold one client's messages of a whole deal to that. It throws at a mismatch. */
export function check(seed: Seed, all: Message[]): void {
  const hasCards = ({ view, events }: Message) =>
    UNSETTLED.includes(view.phase) || events.some((event) => "card" in event || "result" in event);
  assert.ok(all.some(hasCards), "there is no message of a deal in play");
  const messages = all.slice(all.findIndex(hasCards));
  const { table, seat: me, starter, deal_id, seats, event_count } = messages[0].view;
  const { rules } = table;
  let told = event_count - messages[0].events.length;
  let begun = !messages[0].events.some(({ kind }) => kind === "dealt"); // a first deal has no events
  assert.ok(!(begun && told), "the deal is under way");

  const pack = DECK.flatMap((card) => Array<string>(rules.pack.decks).fill(card));
  let closed = shuffled([...pack, ...Array(rules.pack.printed_jokers).fill("JK")], seed, "deal/1");
  const hands = seats.map((seat) => closed.splice(0, seat.status === "out" ? 0 : rules.melds.hand_size));
  const cut = rules.pack.wild_joker ? closed.shift()! : null;
  const open = closed.splice(0, 1);
  const [took, threw] = [0, 1].map(() => seats.map((): string[] => []));
  const outcomes = hands.map((hand): string | null => (hand.length ? "scored" : null));
  const playing = () => [...outcomes.keys()].filter((seat) => outcomes[seat] === "scored");
  let [turn, owesMove, reshuffles, hasLeft, ending] = [starter, begun, 0, false, ""];
  let [drawn, finish, declarer]: (string | number | null)[] = [null, null, null];
  let last: Message | undefined;
  let lastResult = messages[0].view.last_result; // another deal's, which can only stay the same
  const before = all[all.indexOf(messages[0]) - 1]?.view;
  if (before?.seq === messages[0].view.seq - 1) same(before.last_result, lastResult);

  const hasSpecialShows = rules.melds.dublee_show || rules.melds.tunnela_show || rules.melds.joker_show;
  const hasPoints = (card: string) =>
    DECK.includes(card) && !wildCards(rules, cut).includes(card) && rules.scoring.values[DECK.indexOf(card) % 13] > 0;
  const cardsIn = (result: View["result"]) =>
    result ? [...result.shows, ...result.charges.flat().map(({ card }) => card)].filter(Boolean) : [];

  function giveUp(seat: number, card: string): string {
    assert.ok(seat === turn && drawn !== null, "the seat has not drawn");
    holds(hands[seat], [card]);
    same(card, finish ?? card);
    drawn = null;
    return hands[seat].splice(hands[seat].indexOf(card), 1)[0];
  }
  function checkShow(show: View["show"], seat: unknown): void {
    const cards = show && sorted([...show.melds.flatMap((meld) => meld.cards), ...show.loose]);
    same(cards, typeof seat === "number" ? sorted(hands[seat]) : null);
  }
  function checkProblems(problems: View["problems"], hand: string[]): void {
    for (const { group, params } of problems)
      for (const cards of [group, params.cards ?? [], params.card ? [params.card] : []]) holds(hand, cards);
  }
  function checkResult(result: NonNullable<View["result"]>): void {
    const isStopped = rules.play.wrong_show === "ends_deal" && outcomes.includes("wrong_show");
    const winner = declarer ?? (playing().length === 1 && !isStopped ? playing()[0] : null);
    same(result.outcomes, outcomes.map((outcome, seat) => (seat === winner ? "won" : outcome)));
    for (const [seat, outcome] of result.outcomes.entries()) {
      const isShown = seat === declarer || outcome === "scored";
      checkShow(result.shows[seat], isShown ? seat : null);
      // The loose cards count. At some tables a pure sequence does too, or else none does.
      const mayCount = [result.shows[seat]?.loose ?? [], isShown ? hands[seat] : [], ...(hasSpecialShows ? [[]] : [])];
      const charged = sorted(result.charges[seat].flatMap(({ card }) => card ?? [])).join();
      assert.ok(mayCount.some((cards) => sorted(cards.filter(hasPoints)).join() === charged), "a charge is false");
    }
    lastResult = result;
  }

  for (const message of messages) {
    if (JSON.stringify(message) === JSON.stringify(last)) continue; // it was delivered twice
    const { view, events, legal } = (last = message);
    if (ending && events.some(({ kind }) => kind === "amended")) ending = "amended";
    assert.ok(!(ending && hasCards(message)) && view.deal_id === deal_id, "another deal begins");
    same(view.seat, me);
    for (const event of events) {
      same(event.number, ++told);
      const seat = "seat" in event ? event.seat : -1;
      const own = (card: unknown) => (seat === me ? card : null);
      if (event.kind === "dealt") same([seat, sorted(event.hand)], [starter, sorted(hands[me!] ?? [])]);
      else if (event.kind === "cut") same([event.card, event.wild_cards], [cut, wildCards(rules, cut)]);
      else if (event.kind === "saw_cut") same(event.card, own(cut));
      else if (event.kind === "turned_up") same([event.card], open);
      else if (event.kind === "turn") {
        const next = begun ? (playing().find((other) => other > turn) ?? playing()[0]) : starter;
        same([seat, owesMove], [next, false]);
        [turn, owesMove, begun] = [next, true, true];
      } else if (event.kind === "drew_closed" || event.kind === "drew_open") {
        same([seat, owesMove, drawn], [turn, true, null]);
        const card = (event.kind === "drew_open" ? open.pop() : closed.shift())!;
        same(event.card, event.kind === "drew_open" ? card : own(card));
        if (event.kind === "drew_open") took[seat].push(card);
        hands[seat].push(card);
        drawn = event.card ?? "unseen";
      } else if (event.kind === "finished") {
        same([seat, event.card === null], [turn, seat !== me]);
        holds(hands[seat], event.card ? [(finish = event.card)] : []);
      } else if (event.kind === "discarded" || event.kind === "wrong_show") {
        open.push(giveUp(seat, event.card));
        threw[seat].push(event.card);
        finish = null;
        if (event.kind === "wrong_show") checkProblems(event.problems, hands[seat]);
      } else if (event.kind === "declared") {
        [finish, declarer] = [giveUp(seat, event.card), seat];
        checkShow(event.show, seat);
      } else if (event.kind === "reshuffled")
        closed = shuffled(open.splice(0, open.length - 1), seed, `deal/1/reshuffle/${++reshuffles}`);
      else if (event.kind === "deal_ended") checkResult(event.result);
      if (event.kind === "deal_ended" || event.kind === "voided") ending = event.kind;
      if (event.kind in WAYS_OUT) outcomes[seat] = WAYS_OUT[event.kind];
      if (seat === turn && [...Object.keys(WAYS_OUT), "discarded", "timed_out"].includes(event.kind)) owesMove = false;
      hasLeft ||= seat === me && table.open_seats && ["left", "emptied"].includes(event.kind);
    }
    same([view.event_count, view.result !== null], [told, ending === "deal_ended"]);
    if (ending && ending !== "deal_ended") {
      const lists = [view.hand, view.open_pile, view.problems, ...view.seats.flatMap((n) => [n.took, n.threw])];
      const others = [view.drawn, view.groups, view.cut_card, view.open_card, view.finish_card, view.show];
      same([lists.flat(), others.filter(Boolean), view.wild_cards], [[], [], wildCards(rules, null)]);
      const kept = cardsIn(view.last_result); // a correction may take them out
      same(kept, ending === "amended" && !kept.length ? [] : cardsIn(lastResult));
      continue;
    }
    const hand = hasLeft ? [] : (hands[me!] ?? []);
    const isHolding = view.phase === "discard" && drawn !== "unseen";
    const faceDown = view.is_declaring && view.finish_card ? [view.finish_card] : [];
    const seenCut = view.cut_is_closed && rules.play.closed_joker ? null : cut;
    same(sorted([...view.hand, ...faceDown]), sorted(hand));
    same([view.drawn, view.finish_card], [isHolding ? drawn : null, finish]);
    same([view.cut_card, view.wild_cards], [seenCut, wildCards(rules, seenCut)]);
    same([view.open_pile, view.open_card, view.closed_size], [open, open.at(-1) ?? null, closed.length]);
    same([view.starter, view.turn], [starter, turn]);
    for (const [n, seat] of view.seats.entries()) {
      same([seat.took, seat.threw], [took[n].slice(-REMEMBERED), threw[n].slice(-REMEMBERED)]);
      same(seat.card_count, hands[n].length - Number(view.is_declaring && n === turn));
    }
    checkShow(view.show, declarer);
    checkProblems(view.problems, hand);
    if (view.groups) same(sorted(view.groups.flat()), sorted(hand));
    same([view.result ?? lastResult, view.last_result], [lastResult, lastResult]);
    for (const action of legal) holds(hand, action.card ? [action.card] : (action.groups?.flat() ?? []));
  }
  assert.ok(ending, "the messages stop before the deal ends");
}
