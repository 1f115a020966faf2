"""Ten students open the hardest deep chain at once, each with another seed, while an eleventh
edits a small tree. It runs on loopback, and ends by itself."""

import asyncio
import sys
from statistics import quantiles
from time import monotonic

import psutil

from benchmarks.report import Report
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.tree_scenario import RandomChain, TreeScenario
from tests.browser.harness import CLASSROOM, start_app
from tests.browser.socket_tab import SocketTab

STUDENTS, PATIENCE_SECONDS = 10, 400


async def hard_search(address: str, seed: int) -> float:
    """Returns the seconds until it is answered."""
    chain = RandomChain(n_labels=100, uncertainty=1, seed=seed)
    tab, start = SocketTab(address, PATIENCE_SECONDS), monotonic()
    await tab.open(query=link_query(TreeScenario(random_chain=chain)) or "")
    await tab.close()
    if tab.faults or len(tab.scene["labels"]) != chain.n_labels:
        raise RuntimeError(f"Seed {seed} got no answer: {tab.faults}")
    return monotonic() - start


async def measure(address: str, server: psutil.Process, report: Report) -> None:
    bystander = SocketTab(address)
    await bystander.open()
    searches = asyncio.gather(*(hard_search(address, seed) for seed in range(STUDENTS)))
    waits, memory = list[float](), list[float]()
    while not searches.done():
        start = monotonic()
        await bystander.do("edge", {"prefix": "", "value": 1, "text": f"{len(waits) % 997 / 997}"})
        waits.append(1000 * (monotonic() - start))
        memory.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(0.5)
    print("  Answered after", ", ".join(f"{each:.0f}" for each in sorted(await searches)), "s.")
    report.add(f"The bystander, 95% of {len(waits)} edits", [quantiles(waits, n=20)[-1]], 1000)
    report.add("The bystander's longest wait", [max(waits)], 1000)
    report.add_ratio(f"Most memory ({max(memory):.0f} MB), against 1 GB", max(memory) / 1000, 1)


def main() -> int:
    report = Report(f"{STUDENTS} of the hardest searches at once")
    with start_app(CLASSROOM) as (address, server):
        asyncio.run(measure(address, psutil.Process(server.pid), report))
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
