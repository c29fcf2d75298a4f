// A whole deal against cutwork: the user's moves, and the opponents' replies.

import type { Advice } from "../src/hands.js";
import { bindGame, OwnHand, spell } from "./cards.js";
import type { Deal, DealView, Reading } from "./dealer.js";
import { counter, describe, hintList, log, opponents, ownPlace, roleOf } from "./felt.js";
import { button, element, Panel } from "./panel.js";
import { state, update } from "./state.js";
import { nameOf, words } from "./words.js";

/** In milliseconds, so that the user can follow the opponents' moves. */
const PAUSE = 650;

const panel = new Panel("deals");
const game = () => ({ name: state.table, level: state.tableLevel });

function deal(): Deal {
  if (!/^\d{1,15}$/.test(state.deal)) throw new Error(words().badDeal);
  return { seed: state.deal, seat: parseInt(state.seat) || 1, moves: state.moves.split("/").filter(Boolean) };
}

function make({ cards, kind, rank }: Reading, before: Deal): void {
  const move = cards.length > 0 ? `${cards.join(" ")} as ${kind}:${rank}` : "pass";
  update({ moves: [...before.moves, move].join("/") });
}

function headline({ seats: [own], turn, toBeat, canOnlyPass }: DealView): string {
  if (own.score !== undefined) return words().outcome(own.score);
  if (turn !== own.seat) return words().thinking(words().seat(turn!));
  return canOnlyPass ? words().onlyPass : toBeat ? words().yourTurn : words().lead;
}

/** The user's buttons, the place for the ruling on a play, and the hints, which raise cards in the hand. */
function controls(view: DealView, now: Deal, hand: OwnHand): Record<"actions" | "ruling" | "hints", HTMLElement> {
  const { seat } = view.seats[0];
  const ruling = Object.assign(element("div", "ruling"), { role: "alert" });
  /** A hint names its reading, so the user is not asked for it. */
  let hinted: Advice | undefined;

  const submit = async (cards: string[]) => {
    if (panel.isBusy) return; // This is a second click, on a picture that is about to be replaced.
    if (hinted && cards.length > 0) return make(hinted, now);
    const answer = await panel.ask("rule", game(), now, cards);
    if ("refusal" in answer) return ruling.replaceChildren(words().refusal(answer.refusal, answer.detail));
    if (answer.readings.length === 1) return make(answer.readings[0], now);
    const choices = answer.readings.map((move) =>
      button("play", words().reading(nameOf(move.kind), spell(move.rank!)), () => make(move, now)),
    );
    ruling.replaceChildren(words().playAs, ...choices);
    choices[0].focus();
  };
  const pass = button("pass", words().pass, () => submit([]));
  const play = button("play", words().play, () =>
    hand.raised.length > 0 ? submit(hand.raised) : ruling.replaceChildren(words().raiseFirst),
  );
  const hint = button("hint", words().hints, () => update({ hints: state.hints ? "" : "on" }));
  const lastOwn = view.history.map((turn) => turn.seat).lastIndexOf(seat);
  const undo = button("undo", words().undo, () => update({ moves: now.moves.slice(0, lastOwn).join("/") }));
  [play.disabled, pass.disabled] = [view.turn !== seat, view.turn !== seat || !view.toBeat];
  [hint.ariaPressed, undo.disabled] = [String(!!state.hints), lastOwn < 0];
  (view.canOnlyPass ? pass : play).className = "main";
  const again = Object.assign(button("play", words().newDeal, dealAgain), { className: "main" });

  hand.onEnter = () => play.click();
  hand.onChange = () => {
    hinted = undefined;
    ruling.replaceChildren();
  };
  const hints = hintList(view.hints, (move) => {
    hand.raise(move.cards);
    if (move.cards.length > 0) hinted = move;
    (hinted ? play : pass).focus();
  });
  return { actions: element("div", "actions", ...(view.turn ? [play, pass, hint] : [again]), undo), ruling, hints };
}

function dealAgain(): void {
  update({ deal: String(Math.floor(1e6 * Math.random())), moves: "" });
}

function offerSeats({ seats }: DealView): void {
  const options = seats.map((_, index) => {
    const label = [index + 1, roleOf(index + 1) || (index === 0 ? words().leads : "")].filter(Boolean).join(" · ");
    return new Option(label, String(index + 1), false, index + 1 === seats[0].seat);
  });
  panel.part("[name=seat]").replaceChildren(...options);
}

export function startDeals(): void {
  let reply: number | undefined;
  let hand: OwnHand | undefined;
  bindGame(panel, ["table", "tableLevel"], { except: ["nwerc", "tichu", "douzero", "noip"], more: { moves: "" } });
  panel.bind("seat", { moves: "" });
  panel.part(".deal").onclick = dealAgain;
  panel.part(".restart").onclick = () => update({ moves: "" });

  const work = async () => {
    clearTimeout(reply);
    const now = deal();
    const view = await panel.ask("view", game(), now, !!state.hints);
    const cards = view.seats[0].cards!;
    // Cards that the user raises while the others play stay raised.
    hand = new OwnHand(cards, state.table === "guandan" ? `${state.tableLevel}h` : undefined, hand);
    const { actions, ruling, hints } = controls(view, now, hand);
    const prompt = element("p", "headline", headline(view));
    const felt = element("div", "felt", opponents(view), ownPlace(view, prompt), hand.element, actions, ruling);
    felt.dataset.moves = String(now.moves.length);
    offerSeats(view);
    panel.replace(felt, element("aside", "", hints, counter(view), log(view)));
    panel.part(".spoken").textContent = [...view.history.slice(-1).map((turn) => describe(view, turn)), headline(view)].join(". ");
    if (view.reply) reply = setTimeout(make, PAUSE, view.reply, now);
  };
  panel.answers(["table", "tableLevel", "deal", "seat", "moves", "hints"], work, { keepsAnswer: true });
}
