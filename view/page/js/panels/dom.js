// Small tools for the panels. Text only ever goes into text nodes, so names and chat stay text.

import { SECRET, STEPS_A_SECOND } from "../wire.js";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/** @param {string} id @param {boolean} [open] */
export function toggleDialog(id, open = !dialog(id).open) {
  if (open && !dialog(id).open) dialog(id).showModal();
  if (!open) dialog(id).close();
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {...Node} children */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Asks before something that can't be taken back.
 * @param {string} question
 * @param {string} yes the label of the button that does it
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  // The second click of a double click lands on whatever has appeared under the first.
  const answer = (/** @type {string} */ value) => (/** @type {MouseEvent} */ event) => event.detail < 2 && sheet.close(value);
  const buttons = make("div", "row end", button("", answer(""), "Cancel"), button("warning", answer("yes"), yes));
  const sheet = /** @type {HTMLDialogElement} */ (make("dialog", "sheet question", make("p", "", question), buttons));
  document.body.append(sheet);
  sheet.showModal();
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => {
      sheet.remove();
      resolve(sheet.returnValue === "yes");
    });
  });
}

/**
 * @param {string} className
 * @param {(event: MouseEvent) => void} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const element = make("button", className, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/** @param {string} colour */
export function swatch(colour) {
  const element = make("i", "swatch");
  element.style.background = colour;
  return element;
}

/** A thin bar. @param {number} share from 0 to 1 */
export function meter(share) {
  return Object.assign(make("progress", ""), { value: share });
}

/** @param {Element | string} target or its id @param {string} text */
export function setText(target, text) {
  const element = typeof target === "string" ? byId(target) : target;
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id @param {unknown} shown */
export function show(id, shown) {
  byId(id).toggleAttribute("hidden", !shown);
}

/** How long a control keeps the player's choice, while the server has yet to say what came of it. */
const CHOICE_MS = 500;

/** @type {WeakMap<EventTarget, number>} */
const chosenAt = new WeakMap();
addEventListener("change", ({ target }) => target && chosenAt.set(target, performance.now()));

/**
 * Sets a control from the match's state.
 * @param {string} id
 * @param {string | number} value
 */
export function setValue(id, value) {
  const control = input(id);
  if (control.value !== String(value) && performance.now() > (chosenAt.get(control) ?? -Infinity) + CHOICE_MS) control.value = String(value);
}

/** Sets a list of speeds, which gains the present one if it lacks that. @param {string} id @param {number[]} speeds @param {number} speed */
export function setSpeed(id, speeds, speed) {
  const all = [...new Set([...speeds, speed])].toSorted((a, b) => a - b);
  rebuild(id, all, () => all.map((times) => new Option(`${times}×`, String(times), false, times === speed)));
  setValue(id, speed);
}

/** @type {WeakMap<Element, string>} */
const builtFor = new WeakMap();

/**
 * Fills an element anew only when a key changes, so that a button is not replaced under a click.
 * @param {string} id
 * @param {unknown} key
 * @param {() => (Node | string)[]} build
 */
export function rebuild(id, key, build) {
  const element = byId(id);
  const text = JSON.stringify(key);
  if (builtFor.get(element) !== text) element.replaceChildren(...build());
  builtFor.set(element, text);
  return element;
}

const numbers = new Intl.NumberFormat("en");

/** @param {number} n */
export function count(n) {
  return numbers.format(n);
}

/** @param {number} n */
export function countShips(n) {
  return `${count(n)} ${n === 1 ? "ship" : "ships"}`;
}

/** A count that fog may hide. @param {number} n */
export function countIfKnown(n) {
  return n === SECRET ? "?" : count(n);
}

/** @param {number} step @returns {string} the game time, such as 12:05 */
export function clock(step) {
  const seconds = Math.floor(step / STEPS_A_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
