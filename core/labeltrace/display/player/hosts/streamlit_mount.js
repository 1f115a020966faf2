// Mounts a player as a Streamlit component.

import { Stage } from "../common/stage.js";

/**
 * @typedef {object} Component
 * @property {Uint8Array} data A `StageData`, as JSON.
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** Streamlit calls again, without clean-up, for new data or a new theme. @type {WeakMap<Node, Stage>} */
const mountedStages = new WeakMap();

/**
 * @param {Component} component
 * @param {new (post: (edit: object) => void) => import("../common/stage_types.js").Player} Player
 */
export function mountPlayer({ data, parentElement, setTriggerValue }, Player) {
  const stage =
    mountedStages.get(parentElement) ??
    new Stage(new Player((edit) => setTriggerValue("edit", edit)), (act) => setTriggerValue("act", act));
  mountedStages.set(parentElement, stage);
  if (!stage.player.element.isConnected) parentElement.append(stage.player.element);
  stage.show(JSON.parse(new TextDecoder().decode(data)));
  return () => {
    mountedStages.delete(parentElement);
    stage.destroy();
  };
}
