// Mounts the tree player as a Streamlit component.

import { TreePlayer } from "./tree_player.js";

/** Streamlit calls again, without clean-up, for new data or a new theme. @type {WeakMap<Node, TreePlayer>} */
const mountedPlayers = new WeakMap();

/**
 * @param {object} component
 * @param {Uint8Array} component.data
 * @param {ShadowRoot} component.parentElement
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function mountTrees({ data, parentElement, setTriggerValue }) {
  const player = mountedPlayers.get(parentElement) ?? new TreePlayer((edit) => setTriggerValue("edit", edit));
  mountedPlayers.set(parentElement, player);
  if (!player.element.isConnected) parentElement.append(player.element);
  const { scene, reply } = JSON.parse(new TextDecoder().decode(data));
  player.show(scene, reply);
  return () => {
    mountedPlayers.delete(parentElement);
    player.destroy();
  };
}
