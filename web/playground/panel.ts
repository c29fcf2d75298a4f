// What the parts of the page share. Text only ever enters the page as text nodes, never as markup.

import { type Key, state, type State, update, watch } from "./state.js";
import { words } from "./words.js";
import type { Tasks } from "./worker.js";

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** `name` finds it again when its part of the page is drawn anew, so that it keeps the keyboard's focus. */
export function button(name: string, label: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(element("button", "", label), { name, onclick });
}

export function figure(picture: Child, caption: string): HTMLElement {
  return element("figure", "", picture, element("figcaption", "", caption));
}

/** A section of the page, with a worker of its own. */
export class Panel {
  private worker?: Worker;
  /** Whether the worker has a task, which a further one would abandon. */
  isBusy = false;
  /** Counts the runs, so that an earlier one can tell that it was abandoned. */
  private runs = 0;
  private focused = "";
  private readonly section: HTMLElement;

  constructor(id: string) {
    this.section = document.getElementById(id)!;
    this.section.addEventListener("focusin", ({ target }) => (this.focused = (target as HTMLButtonElement).name));
  }

  part(selector: string): HTMLElement {
    return this.section.querySelector(selector)!;
  }

  /** Ties the control of this name to the state. `more` is what else changes with it. */
  bind(key: Key, more: Partial<State> = {}): void {
    const control = this.part(`[name=${key}]`) as HTMLInputElement;
    control.addEventListener("input", () => update({ ...more, [key]: control.value }));
    watch([key], () => control.value !== state[key] && (control.value = state[key]));
  }

  /**
   * Runs `work` now and whenever the keys or the language change, in place of any run that is under way.
   * With `keepsAnswer`, the last answer stays in sight until `work` replaces it.
   */
  answers(keys: Key[], work: () => Promise<void>, { keepsAnswer = false } = {}): void {
    const start = async () => {
      this.abandon();
      const run = this.runs;
      const stop = () => {
        this.abandon();
        this.tell(words().stopped, button("again", words().again, start));
      };
      if (!keepsAnswer) this.replace();
      this.tell();
      this.section.ariaBusy = "true";
      setTimeout(() => run === this.runs && this.tell(words().working, button("stop", words().stop, stop)), 250);
      try {
        await work();
        this.tell();
      } catch (error) {
        if (keepsAnswer) this.replace();
        this.fail(error);
      }
      this.abandon();
    };
    watch(["language", ...keys], start);
  }

  /** Has the worker do a task. If the run is abandoned meanwhile, this never settles. */
  ask<Name extends keyof Tasks>(name: Name, ...values: Parameters<Tasks[Name]>): ReturnType<Tasks[Name]> {
    if (this.isBusy) this.abandon();
    const worker = (this.worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    this.isBusy = true;
    worker.postMessage([name, values]);
    return new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("the worker could not be started"));
      worker.onmessage = ({ data }) => {
        if ("notice" in data) return this.show(element("p", "hint", data.notice));
        this.isBusy = false;
        return "error" in data ? reject(new Error(data.error)) : resolve(data.result);
      };
    }) as ReturnType<Tasks[Name]>;
  }

  show(...children: Child[]): void {
    this.part(".answer").append(...children);
    this.restoreFocus();
  }

  replace(...children: Child[]): void {
    this.part(".answer").replaceChildren();
    this.show(...children);
  }

  restoreFocus(): void {
    if (document.activeElement !== document.body || !this.focused) return;
    const controls = [...this.section.querySelectorAll("button")];
    controls.find((control) => control.name === this.focused)?.focus({ preventScroll: true });
  }

  fail(error: unknown): void {
    this.tell(element("span", "error", (error as Error).message));
  }

  private tell(...children: Child[]): void {
    this.part(".status").replaceChildren(...children);
  }

  private abandon(): void {
    ++this.runs;
    this.section.ariaBusy = "false";
    if (!this.isBusy) return;
    this.worker?.terminate();
    [this.worker, this.isBusy] = [undefined, false];
  }
}
