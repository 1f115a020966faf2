"""A live class of 500 phones on loopback: how soon steps and votes arrive."""

import asyncio
import sys
from statistics import median, quantiles
from time import monotonic

from benchmarks.report import Report
from benchmarks.size import size
from tests.browser.harness import CLASSROOM, start_app
from tests.server.live_client import HttpLecturer, HttpPhone

PHONES, STEPS, PAUSE_SECONDS, VOTING_SECONDS = size((500, 30, 1, 2), (3, 2, 0.1, 0.1))


async def take_steps(lecturer: HttpLecturer, phones: list[HttpPhone]) -> list[list[float]]:
    """Return, in milliseconds, the lecturer's wait for each step and each phone's."""

    async def arrival(phone: HttpPhone, step: int, start: float) -> float:
        while (await phone.next_event())["place"].get("step") != step:
            pass
        return 1000 * (monotonic() - start)

    def own_step(step: int) -> float:
        start = monotonic()
        lecturer.ui["place"] = {"step": step}
        lecturer.do("look")
        taken = monotonic() - start
        lecturer.broadcast()
        return 1000 * taken

    own, theirs = [], []
    for number in range(STEPS):
        await asyncio.sleep(PAUSE_SECONDS)
        step, start = number % 12 + 1, monotonic()
        arrivals = asyncio.gather(*(arrival(phone, step, start) for phone in phones))
        await asyncio.sleep(0)
        own.append(await asyncio.to_thread(own_step, step))
        theirs += await arrivals
    return [own, theirs]


async def measure_votes(lecturer: HttpLecturer, phones: list[HttpPhone], report: Report) -> None:
    lecturer.step_to(2)
    lecturer.do("next_node")
    lecturer.broadcast()
    ballot, start = lecturer.reply["live"]["ballot"]["id"], monotonic()

    async def vote(number: int) -> None:
        await asyncio.sleep(VOTING_SECONDS * number / len(phones))
        await phones[number].vote(ballot, number % 2)

    await asyncio.gather(*map(vote, range(len(phones))))
    late = 1000 * (monotonic() - start - VOTING_SECONDS)
    lecturer.use("Show the votes")
    tallies = lecturer.reply["view"]["stage"]["prompt"]["poll"]["tallies"]
    counted = sum(each["counts"][0] for each in tallies)
    name = f"Votes sent within {VOTING_SECONDS} s, against the {counted} counted"
    report.add_ratio(name, len(phones) / counted, 1)
    print(f"  The last was in {max(late, 0):.0f} ms after that time.")


async def measure(address: str, report: Report) -> None:
    lecturer = HttpLecturer(address)
    lecturer.go().use("Tree", "Yeast")
    code = lecturer.start_class()
    alone, _ = await take_steps(lecturer, [])
    phones = [HttpPhone(address, code) for _ in range(PHONES)]
    await asyncio.gather(*(phone.join() for phone in phones))
    lecturer.step_to(0)
    own, theirs = await take_steps(lecturer, phones)
    report.add(f"A step reaches 95% of {PHONES} phones", [quantiles(theirs, n=20)[-1]], 1000)
    name = f"The lecturer's own step: {median(own):.1f} ms, against {median(alone):.1f} alone"
    report.add_ratio(name, median(own) / median(alone), 2)
    await measure_votes(lecturer, phones, report)
    if lecturer.faults:
        raise RuntimeError(lecturer.faults)


def main() -> int:
    report = Report("A live class, on four searches of a row of yeast")
    with start_app(CLASSROOM) as (address, _):
        asyncio.run(measure(address, report))
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
