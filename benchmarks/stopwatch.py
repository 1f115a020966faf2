"""Times the app from inside the browser, where the driver's own delays do not count."""

from collections.abc import Callable

from playwright.sync_api import Locator

# A message posted in an animation frame arrives after that frame's style, layout and paint.
_TIME_STEPS = """async (_, steps) => {
  const times = [];
  for (let step = 0; step < steps; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    });
    times.push([start, performance.now() - start]);
  }
  return times;
}"""

_AWAIT_SCENE = """(player) => {
  let start;
  const begin = (event) => (start = event.timeStamp);
  for (const input of ["keydown", "pointerup"]) window.addEventListener(input, begin, true);
  window.sceneDelay = new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The scene did not change")), 30000);
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      for (const input of ["keydown", "pointerup"]) window.removeEventListener(input, begin, true);
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watcher.observe(player, { attributeFilter: ["data-scene"] });
  });
}"""


def time_steps(player: Locator, steps: int) -> tuple[list[float], float]:
    """Step once in every frame. Returns each step's time to draw, and the steps a second."""
    times = player.evaluate(_TIME_STEPS, steps)
    return [spent for _, spent in times], 1000 * (steps - 1) / (times[-1][0] - times[0][0])


def time_change(player: Locator, change: Callable[[], object]) -> float:
    """From the last key or click of `change` until the new scene is painted."""
    player.evaluate(_AWAIT_SCENE)
    change()
    return float(player.page.evaluate("window.sceneDelay"))
