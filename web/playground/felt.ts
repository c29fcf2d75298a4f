// Pictures of a whole deal: the seats, the hints, the card counter and the log.

import type { Advice, Turn } from "../src/hands.js";
import { fan, isRed, spell } from "./cards.js";
import type { DealView, SeatView } from "./dealer.js";
import { button, element, figure } from "./panel.js";
import { state } from "./state.js";
import { nameOf, signed, words } from "./words.js";

const FIRST_HINTS = 5;

export function roleOf(seat: number): string {
  return state.table !== "doudizhu" ? "" : seat === 1 ? words().landlord : words().peasant;
}

function nameOfSeat({ seats: [own] }: DealView, seat: number): string {
  return seat === own.seat ? words().you : words().seat(seat);
}

export function describe(view: DealView, { seat, cards }: Turn): string {
  return `${nameOfSeat(view, seat)}: ${cards.map(spell).join(" ") || nameOf("pass")}`;
}

function badge(view: DealView, { seat, isPartner, left, score }: SeatView): HTMLElement {
  const role = [roleOf(seat), isPartner ? words().partner : ""].filter(Boolean).join(" · ");
  const tally = element("span", score === undefined ? "left" : "score", score === undefined ? String(left) : signed(score));
  tally.title = score === undefined ? words().cardsLeft(left) : words().score;
  const name = element("span", "name", element("strong", "", nameOfSeat(view, seat)), element("small", "", role));
  return element("div", seat === view.turn ? "badge moving" : "badge", tally, name);
}

/** What the seat has done since the seat to move last moved. */
function lastMove({ history, turn, toBeat }: DealView, seat: number): HTMLElement {
  const order = history.map((move) => move.seat);
  const since = turn ? order.lastIndexOf(turn) + 1 : history.length - 1;
  const index = order.lastIndexOf(seat);
  if (index < since) return element("div", "move");
  const move = history[index];
  const isBeaten = !!turn && move.cards.length > 0 && seat !== toBeat?.seat;
  const shown = move.cards.length > 0 ? figure(fan(move.cards), nameOf(move.kind)) : element("p", "passed", words().pass);
  return element("div", `move${isBeaten ? " beaten" : ""}${index === history.length - 1 ? " new" : ""}`, shown);
}

/** Play goes anticlockwise, so the seat after the user's is on the right. */
export function opponents(view: DealView): HTMLElement {
  const places = view.seats.slice(1).reverse().map((other) =>
    element("div", "place", badge(view, other), other.cards?.length ? fan(other.cards) : lastMove(view, other.seat)),
  );
  if (view.shown.length > 0) places.splice(1, 0, element("div", "shown", figure(fan(view.shown), words().shown)));
  return element("div", "others", ...places);
}

export function ownPlace(view: DealView, headline: HTMLElement): HTMLElement {
  return element("div", "mine", lastMove(view, view.seats[0].seat), badge(view, view.seats[0]), headline);
}

function inline(cards: readonly string[]): HTMLElement[] {
  return cards.map((card) => element("span", isRed(card) ? "red" : "", `${spell(card)} `));
}

export function hintList(hints: Advice[] | undefined, choose: (move: Advice) => void): HTMLElement {
  const heading = element("h3", "", words().hints);
  if (!hints) return element("div", "hints idle", heading, element("p", "hint", state.hints ? words().hintsWait : words().hintsOff));
  const rows = hints.map((move, index) => {
    // Only a proved win is shown as sure.
    const percent = Math.min(99, Math.max(1, Math.round(100 * move.win)));
    const what = move.cards.length > 0 ? [...inline(move.cards), element("small", "", nameOf(move.kind))] : [words().pass];
    const row = button(`hint ${index}`, "", () => choose(move));
    row.append(
      element("span", "what", ...what),
      element("span", "chance", move.certain ? words().certain : `≈ ${percent}%`),
      element("small", "", signed(move.score, 1)),
    );
    row.style.setProperty("--chance", `${100 * move.win}%`);
    return row;
  });
  const others = rows.splice(FIRST_HINTS);
  const more = element("details", "", element("summary", "", words().moreHints(others.length)), element("div", "", ...others));
  return element("div", "hints", heading, element("p", "hint", words().estimates), ...rows, others.length > 0 ? more : "");
}

export function counter({ unseen }: DealView): HTMLElement {
  const showsSuits = ["bigtwo", "tienlen"].includes(state.table);
  const heads = unseen.map(([rank]) => {
    const head = element("th", isRed(rank) ? "red" : "", "BR".includes(rank) ? "★" : spell(rank));
    return Object.assign(head, { ariaLabel: spell(rank), title: spell(rank) });
  });
  const counts = unseen.map(([, cards]) => element("td", cards.length > 0 ? "" : "none", String(cards.length)));
  const suits = unseen.map(([, cards]) =>
    element("td", "suits", ...cards.map((card) => element("div", isRed(card) ? "red" : "", spell(card).slice(-1)))),
  );
  const rows = [heads, counts, ...(showsSuits ? [suits] : [])].map((cells) => element("tr", "", ...cells));
  return element("div", "", element("h3", "", words().unseen), element("table", "counter", ...rows));
}

export function log(view: DealView): HTMLElement {
  const lines = view.history.map((turn) => element("li", turn.cards.length > 0 ? "" : "none", describe(view, turn)));
  const list = Object.assign(element("ol", "", ...lines.reverse()), { reversed: true });
  return element("div", "moves", ...(lines.length > 0 ? [element("h3", "", words().movesSoFar), list] : []));
}
