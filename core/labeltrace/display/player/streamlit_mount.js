// Mounts a player as a Streamlit component.

/**
 * @typedef {object} Component
 * @property {Uint8Array} data JSON with a scene, and the reply to the last edit.
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @typedef {{ element: HTMLElement, show(scene: object, reply: object | null): void, destroy(): void }} Mountable */

/** Streamlit calls again, without clean-up, for new data or a new theme. @type {WeakMap<Node, Mountable>} */
const mountedPlayers = new WeakMap();

/** @param {Component} component @param {new (post: (edit: object) => void) => Mountable} Player */
export function mountPlayer({ data, parentElement, setTriggerValue }, Player) {
  const player = mountedPlayers.get(parentElement) ?? new Player((edit) => setTriggerValue("edit", edit));
  mountedPlayers.set(parentElement, player);
  if (!player.element.isConnected) parentElement.append(player.element);
  const { scene, reply } = JSON.parse(new TextDecoder().decode(data));
  player.show(scene, reply);
  return () => {
    mountedPlayers.delete(parentElement);
    player.destroy();
  };
}
