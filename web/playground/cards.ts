// Cards as pictures, the hand that the user plays from, and the controls that choose a game.

import { button, element, type Panel } from "./panel.js";
import { state, type State, watch } from "./state.js";
import { nameOf } from "./words.js";

const GAMES = ["nwerc", "tichu", "doudizhu", "douzero", "noip", "guandan", "bigtwo", "tienlen", "paodekuai"];
const SUITS: Record<string, string> = { c: "♣", d: "♦", h: "♥", s: "♠" };

/** Its rank and suit, or else its name. */
function face(card: string): [string, string] | [string] {
  const [, rank, suit] = /^([2-9TJQKA])([cdhs]?)$/.exec(card) ?? [];
  return rank ? [rank.replace("T", "10"), SUITS[suit] ?? ""] : [nameOf(card)];
}

export function spell(card: string): string {
  return face(card).join("");
}

export function isRed(card: string): boolean {
  return /^(.[dh]|R|Ph)$/.test(card);
}

/** Dresses `shape`, which may be a button, as a card. */
export function asCard<Shape extends HTMLElement>(shape: Shape, card: string): Shape {
  const lines = face(card);
  shape.className = `card${isRed(card) ? " red" : ""}${lines.length === 1 ? " named" : ""}`;
  shape.replaceChildren(...lines.map((line) => element("span", "", line)));
  return shape;
}

export function fan(cards: readonly string[]): HTMLElement {
  return element("div", "cards", ...cards.map((card) => asCard(element("span", ""), card)));
}

/** Cards to raise by a tap. It is one stop for Tab: the arrows move along it, Space raises and Enter plays. */
export class OwnHand {
  readonly element: HTMLElement;
  onChange = () => {};
  onEnter = () => {};
  private readonly buttons: HTMLButtonElement[];

  /** If the `earlier` hand had the same cards, the same are raised. */
  constructor(
    private readonly cards: readonly string[],
    wild?: string,
    earlier?: OwnHand,
  ) {
    const kept = earlier?.cards.join() === cards.join() ? earlier : undefined;
    this.buttons = cards.map((card, place) => {
      const shape = asCard(button(`card ${place}`, "", () => this.toggle(place)), card);
      shape.classList.toggle("wild", card === wild);
      shape.onfocus = () => this.buttons.forEach((other) => (other.tabIndex = other === shape ? 0 : -1));
      shape.onkeydown = (event) => this.onKey(event, place);
      return Object.assign(shape, { ariaPressed: String(!!kept?.isRaised(place)), tabIndex: place === 0 ? 0 : -1 });
    });
    this.element = element("div", "own-hand", ...this.buttons);
    this.element.style.setProperty("--cards", String(cards.length));
    this.element.style.setProperty("--narrow", String(cards.length > 14 ? Math.ceil(cards.length / 2) : cards.length));
  }

  get raised(): string[] {
    return this.cards.filter((_, place) => this.isRaised(place));
  }

  /** Raises just these. */
  raise(cards: readonly string[]): void {
    const wanted = [...cards];
    this.cards.forEach((card, place) => {
      this.buttons[place].ariaPressed = String(wanted.includes(card) && !!wanted.splice(wanted.indexOf(card), 1));
    });
    this.onChange();
  }

  private isRaised(place: number): boolean {
    return this.buttons[place].ariaPressed === "true";
  }

  private toggle(place: number): void {
    this.buttons[place].ariaPressed = String(!this.isRaised(place));
    this.onChange();
  }

  private onKey(event: KeyboardEvent, place: number): void {
    const plays = event.key === "Enter" && this.raised.length > 0;
    // The focus waits on the first card, since this one may soon be gone.
    const next = plays ? 0 : { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.buttons.at(next % this.buttons.length)!.focus();
    if (plays) this.onEnter();
  }
}

export function bindGame(
  panel: Panel,
  [game, level]: ["game", "level"] | ["ending", "endingLevel"] | ["table", "tableLevel"],
  { except = [], more = {} }: { except?: string[]; more?: Partial<State> } = {},
): void {
  const offer = (key: typeof game | typeof level, values: string[], label: (value: string) => string) =>
    panel.part(`[name=${key}]`).replaceChildren(
      ...values.map((value) => new Option(label(value), value, false, value === state[key])),
    );
  watch(["language"], () => offer(game, GAMES.filter((name) => !except.includes(name)), nameOf));
  offer(level, [..."23456789TJQKA"], spell);
  panel.bind(game, more);
  panel.bind(level, more);
  watch([game], () => (panel.part(".level").hidden = state[game] !== "guandan"));
}
