// The buttons that give the selected ships their orders and stance.

import { keys } from "../assets.js";
import { game } from "../game.js";
import { CONTROLS, MANNER_CONTROLS, ORDER_CONTROLS, useControl, works } from "../input/controls.js";
import { ownIds } from "../input/orders.js";
import { tool } from "../input/tool.js";
import { button, byId, make, show } from "./dom.js";

/** @import {Control} from "../input/controls.js" */

/** @param {Control} control */
function controlButton(control) {
  const element = button("", (event) => useControl(control, event.shiftKey), control.label, make("kbd", "", keys[control.name].toUpperCase()));
  return Object.assign(element, { id: `order-${control.name}`, title: control.hint });
}

byId("order-row").append(...ORDER_CONTROLS.map(controlButton));
byId("stance-row").append(...MANNER_CONTROLS.map(controlButton));

export function updateOrders() {
  const any = ownIds().length > 0;
  if (!any && tool.held?.verb === "order") tool.held = undefined;
  show("orders", any);
  for (const control of CONTROLS) {
    show(`order-${control.name}`, works(control));
    if (control.pressed) byId(`order-${control.name}`).ariaPressed = String(control.pressed());
  }
  for (const element of document.querySelectorAll("[data-needs]")) {
    element.toggleAttribute("hidden", !game.world.controls[element.getAttribute("data-needs") ?? ""]);
  }
}
