"""A Starstep bot. It enlarges its home base, and sends ships to the nearest planets that they are sure to take.

docs/bots.md explains the protocol. To see it play the easy AI:

    starstep run duel --bot-cmd "python3 bot.py" --difficulty easy --steps 36000 --record bot.replay
    starstep watch bot.replay
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

Json = dict[str, Any]

ODDS = 1.5  # how much stronger than a planet's defenders a fleet must be to go there
MARGIN = 3  # and how much stronger it is when more ships would be wasted on them
MEMORY = 900  # steps after which a fleet that was seen has probably moved on
SQUAD = 800  # the strength of the smallest fleet worth sending, about a dozen ships
FURNACES = 24  # enough to smelt a planet's ore in a few minutes
WOOD = {"furnace": 22, "generator": 32, "station": 12}  # what each takes to build, with its foundation
STATION_METAL = 30
CELL = 20  # units
TOPICS = ["map", "ships", "bases"]


def strength(ship_class: Json) -> float:
    """Return a ship's worth in a fight. By Lanchester's square law, a fleet's is the sum of its ships'."""
    damage = sum(w["damage"] * w["accuracy"] / w["reload"] for w in ship_class["weapons"])
    return math.sqrt(damage * (ship_class["hull"] + ship_class["shield"]))


class World:
    """The hello, and the latest observation."""

    def __init__(self, hello: Json) -> None:
        self.faction: int = hello["faction"]
        self.columns: dict[str, list[str]] = hello["columns"]
        self.classes: list[Json] = hello["classes"]
        self.metal: dict[str, int] = {name: r["cost"]["metal"] for name, r in hello["recipes"].items()}
        self.links = {p["name"]: [w["to"] for w in p["wormholes"]] for p in hello["planets"]}
        self.strengths = [strength(c) for c in self.classes]
        self.warships = [i for i, c in enumerate(self.classes) if c["weapons"] and c["speed"]]
        self.neutral: list[bool] = [f["neutral"] for f in hello["factions"]]
        self.step = 0
        self.allies: set[int] = set()
        self.planets: dict[str, Json] = {}

    def observe(self, observation: Json) -> None:
        self.step = observation["step"]
        teams = [f["team"] for f in observation["factions"]]
        self.allies = {i for i, team in enumerate(teams) if team == teams[self.faction]}
        self.planets = {p["name"]: p for p in observation["planets"]}

    def rows(self, name: str, table: str) -> list[Json]:
        return [dict(zip(self.columns[table], row)) for row in self.planets[name].get(table, [])]

    def ships(self, name: str) -> list[Json]:
        return [s for s in self.rows(name, "ships") if s["faction"] == self.faction]


class Admiral:
    """Commands the warships."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.own: dict[str, float] = {}  # by planet, the strength of our warships
        self.danger: dict[str, float] = {}  # and of the enemies that were last seen there
        self.contested: set[str] = set()

    def survey(self) -> None:
        w, self.contested = self.world, set()
        for name, planet in w.planets.items():
            squads = w.rows(name, "squads")
            ours = [s for s in squads if s["faction"] == w.faction and s["class"] in w.warships]
            theirs = [s for s in squads if s["faction"] not in w.allies]
            self.own[name] = sum(s["ships"] * w.strengths[s["class"]] for s in ours)
            stale = w.step - (planet["step"] or 0) > MEMORY
            still_there = [s for s in theirs if not stale or w.neutral[s["faction"]] or s["class"] not in w.warships]
            self.danger[name] = sum(s["ships"] * w.strengths[s["class"]] for s in still_there)
            if theirs or not w.allies.issuperset(planet["structures"]):
                self.contested.add(name)

    def ways(self, start: str, power: float) -> dict[str, str]:
        """Return the first hop to each planet that a fleet can reach past weak enemies only, nearest first."""
        first_hop, queue = {start: start}, [start]
        for name in queue:
            for to in sorted(self.world.links[name], key=lambda to: self.danger[to]):
                if to not in first_hop and ODDS * (self.danger[to] - self.own[to]) <= power:
                    first_hop[to] = to if name == start else first_hop[name]
                    queue.append(to)
        return first_hop

    def needs(self, name: str) -> float:
        return MARGIN * self.danger[name] + SQUAD

    def dispatch(self, name: str, spare: list[Json]) -> Iterator[tuple[str, list[Json]]]:
        """Share out a planet's spare ships: enough for each target in reach, and the rest to the first."""
        planets, ways = self.world.planets, self.ways(name, self.power(spare))
        targets = [to for to in ways if to != name and (planets[to]["owner"] not in self.world.allies or to in self.contested)]
        targets.sort(key=lambda to: self.own[to] > self.needs(to))  # those that have enough come last
        if not targets and len(ways) == len(planets):  # all seems ours, so look for what is left
            targets = [min(ways, key=lambda to: planets[to]["step"] or 0)]
        if not targets:
            yield ways[max(ways, key=lambda to: self.own[to])], spare
            return
        surplus = self.power(spare) - self.needs(targets[0])
        for to in targets[1:]:
            if ways[to] == to != ways[targets[0]] and 0 < (lack := self.needs(to) - self.own[to]) < surplus:
                surplus -= lack
                yield to, self.take(spare, lack)
        yield ways[targets[0]], spare

    def power(self, ships: list[Json]) -> float:
        return sum(self.world.strengths[s["class"]] for s in ships)

    def take(self, ships: list[Json], power: float) -> list[Json]:
        """Remove that much strength from a list of ships, and return it."""
        taken = []
        while ships and power > 0:
            taken.append(ships.pop())
            power -= self.power(taken[-1:])
        return taken

    def commands(self) -> Iterator[Json]:
        self.survey()
        for name in self.world.planets:
            ships = [s for s in self.world.ships(name) if s["class"] in self.world.warships]
            # Ships that pursue find their own enemies, so those that stay need no order.
            if guards := [s["id"] for s in ships if s["stance"] != "pursue"]:
                yield {"stance": {"planet": name, "ships": guards, "stance": "pursue"}}
            leaving = [s["id"] for s in ships if s["order"] == "travel"]
            if leaving and self.danger[name] > self.own[name] / 4:
                yield {"stop": {"planet": name, "ships": leaving}}
            spare = [s for s in ships if s["order"] == "idle"]
            if name in self.contested:
                self.take(spare, self.needs(name))
            if self.power(spare) >= SQUAD:
                for to, fleet in self.dispatch(name, spare):
                    if to != name:
                        yield {"travel": {"planet": name, "ships": [s["id"] for s in fleet], "to": to}}


class Steward:
    """Runs one base, with the commands of the economy mod."""

    def __init__(self, world: World, name: str, base: Json) -> None:
        """Note the land, which takes an observation with parts and deposits."""
        self.world, self.name = world, name
        x, y, _ = base["machines"][0]["cell"]
        taken = {(p["cell_x"], p["cell_y"]) for p in world.rows(name, "parts")}
        free = [cell for cell in product(range(x - 7, x + 8), range(y - 7, y + 8)) if cell not in taken]
        self.plots = sorted(free, key=lambda cell: math.dist(cell, (x, y)))
        centre = (CELL * x, CELL * y)
        far_first = sorted(world.rows(name, "deposits"), key=lambda d: -math.dist((d["x"], d["y"]), centre))
        self.nearest = {d["item"]: [d["x"], d["y"]] for d in far_first}
        self.jobs: dict[int, str] = {}  # what each miner was sent for

    def commands(self) -> Iterator[Json]:
        for base in self.world.planets[self.name].get("bases", []):
            if base["faction"] == self.world.faction:
                miners = [s["id"] for s in self.world.ships(self.name) if self.world.classes[s["class"]]["name"] == "miner"]
                kinds = Counter(m["kind"] for m in base["machines"])
                cutters = len(miners) // 3 if kinds["furnace"] < FURNACES else 0
                yield from self.assign(sorted(miners), cutters)
                yield from self.build(base, kinds, len(miners) - cutters)
                yield from self.craft(base, len(miners) - cutters < FURNACES)

    def assign(self, miners: list[int], cutters: int) -> Iterator[Json]:
        for i, miner in enumerate(miners):
            item = "wood" if cutters and i % 3 == 2 else "ore"
            if self.jobs.get(miner) != item and item in self.nearest:
                self.jobs[miner] = item
                yield {"move": {"planet": self.name, "ships": [miner], "to": self.nearest[item]}}

    def build(self, base: Json, kinds: Counter[str], diggers: int) -> Iterator[Json]:
        """Keep a furnace for each miner of ore, a station for every four furnaces, and power for them all."""
        (supply, demand), stock = base["power"], base["stock"]
        if demand > supply - 3:
            part = "generator"
        elif kinds["furnace"] > 4 * kinds["station"] and stock["metal"] >= STATION_METAL:
            part = "station"
        elif kinds["furnace"] < min(diggers, FURNACES):
            part = "furnace"
        else:
            return
        if self.plots and stock["wood"] >= WOOD[part]:
            x, y = self.plots.pop(0)
            yield {"build": {"planet": self.name, "part": "foundation", "cell": [x, y, 0]}}
            yield {"build": {"planet": self.name, "part": part, "cell": [x, y, 1]}}

    def craft(self, base: Json, need_miners: bool) -> Iterator[Json]:
        """Keep the stations busy: with miners, and then with the warship that gives most strength for its metal."""
        w, metal = self.world, base["stock"]["metal"]
        warships = {w.classes[i]["name"]: w.strengths[i] for i in w.warships}
        worth = {name: warships[name] / max(cost, 1) for name, cost in w.metal.items() if name in warships}
        ship = "miner" if need_miners else max(worth, key=lambda name: worth[name], default="")
        for machine in base["machines"]:
            if machine["kind"] == "station" and len(machine["queue"]) < 2 and metal >= w.metal.get(ship, math.inf):
                metal -= w.metal[ship]
                yield {"craft": {"planet": self.name, "cell": machine["cell"], "product": ship, "count": 1}}


def answer(message: Json) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    world = World(json.loads(input()))
    staff: list[Admiral | Steward] = []
    answer({"protocol": 1, "observe": {"with": [*TOPICS, "parts", "deposits"]}})
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] != "observation":
            continue
        world.observe(message)
        if not staff:
            staff.append(Admiral(world))
            for name, planet in world.planets.items():
                ours = [b for b in planet.get("bases", []) if b["faction"] == world.faction and b["machines"]]
                staff.extend(Steward(world, name, base) for base in ours[:1])
        commands = [command for officer in staff for command in officer.commands()]
        answer({"seen": message["step"], "commands": commands, "observe": {"every": 30, "with": TOPICS}})


if __name__ == "__main__":
    main()
