"""A Starstep bot that keeps one army, and sends it at the nearest planet that it is sure to take.

docs/bots.md explains the protocol. To watch it beat the easy AI:

    starstep run duel --bot-cmd "python3 bot.py" --difficulty easy --steps 36000 --record bot.replay
    starstep watch bot.replay
"""

import json
import math
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

ODDS = 1.6  # how much stronger than a planet's defenders the army must be
GATHERED = 0.8  # the share of the army that must be together before it moves on
MEMORY = 1200  # steps after which a fleet that was seen has probably left


def strength(ship_class: Json) -> float:
    """Return a ship's worth in a fight. By Lanchester's square law, a fleet's is the sum of its ships'."""
    damage = sum(w["damage"] * w["accuracy"] / w["reload"] for w in ship_class["weapons"])
    return math.sqrt(damage * (ship_class["hull"] + ship_class["shield"] + ship_class["field_strength"]))


class Bot:
    def __init__(self, hello: Json) -> None:
        self.faction: int = hello["faction"]
        self.columns: dict[str, list[str]] = hello["columns"]
        self.recipes: dict[str, Json] = hello["recipes"]
        self.neutral = [f["neutral"] for f in hello["factions"]]
        self.links = {p["name"]: [w["to"] for w in p["wormholes"]] for p in hello["planets"]}
        self.strengths = [strength(c) for c in hello["classes"]]
        self.warships = {i: c["name"] for i, c in enumerate(hello["classes"]) if c["weapons"] and c["speed"]}
        self.goal: str | None = None  # the planet where the army is to be
        self.step = 0
        self.allies: set[int] = set()
        self.planets: dict[str, Json] = {}

    def rows(self, planet: Json, table: str) -> list[Json]:
        return [dict(zip(self.columns[table], row)) for row in planet.get(table, [])]

    def army(self, planet: Json, table: str = "ships") -> list[Json]:
        return [s for s in self.rows(planet, table) if s["faction"] == self.faction and s["class"] in self.warships]

    def power(self, ships: list[Json]) -> float:
        return sum(self.strengths[s["class"]] for s in ships)

    def enemies(self, name: str) -> list[Json]:
        return [s for s in self.rows(self.planets[name], "squads") if s["faction"] not in self.allies]

    def danger(self, name: str) -> float:
        """Return the strength of the enemies that are on a planet, or were when it was last seen."""
        fresh = self.step - (self.planets[name]["step"] or 0) < MEMORY
        return sum(
            s["ships"] * self.strengths[s["class"]]
            for s in self.enemies(name)
            if fresh or self.neutral[s["faction"]] or s["class"] not in self.warships
        )

    def contested(self, name: str) -> bool:
        return bool(self.enemies(name)) or not self.allies.issuperset(self.planets[name]["structures"])

    def next_hop(self, start: str, power: float) -> str:
        """Return the first planet on the safe way to the nearest that is not ours, or else to the longest unseen."""
        first_hop, queue = {start: start}, [start]
        for name in queue:
            for to in sorted(self.links[name], key=self.danger):
                if to not in first_hop and self.danger(to) * ODDS < power:
                    first_hop[to] = to if name == start else first_hop[name]
                    queue.append(to)
                    if self.planets[to]["owner"] not in self.allies or self.contested(to):
                        return first_hop[to]
        return first_hop[min(queue, key=lambda name: self.planets[name]["step"] or 0)]

    def choose_goal(self) -> str:
        here = {name: self.power(self.army(p)) for name, p in self.planets.items()}
        total = sum(here.values()) + sum(self.power(self.army(p, "inbound")) for p in self.planets.values())
        main = max(here, key=lambda name: here[name])
        if self.goal is None:
            return main
        if self.danger(self.goal) > total:
            return min(self.links[self.goal], key=self.danger, default=self.goal)
        if here[self.goal] >= GATHERED * total and not self.contested(self.goal):
            return self.next_hop(self.goal, here[self.goal])
        return self.goal

    def command_ships(self, name: str) -> Iterator[Json]:
        ships = self.army(self.planets[name])
        # Ships pursue on their own, so at the goal, or in a fight that they will win, they need no order.
        stay = name == self.goal or self.contested(name) and self.power(ships) > ODDS * self.danger(name)
        if guards := [s["id"] for s in ships if s["stance"] != "pursue"]:
            yield {"stance": {"planet": name, "ships": guards, "stance": "pursue"}}
        if stay and (leaving := [s["id"] for s in ships if s["order"] == "travel"]):
            yield {"stop": {"planet": name, "ships": leaving}}
        if not stay and (strays := [s["id"] for s in ships if s["goal"] != self.goal]):
            yield {"travel": {"planet": name, "ships": strays, "to": self.goal}}

    def craft(self, planet: Json) -> Iterator[Json]:
        """Keep each station busy with the warship that gives the most strength for its metal."""
        worth = {
            name: self.strengths[i] / max(self.recipes[name]["cost"]["metal"], 1)
            for i, name in self.warships.items()
            if name in self.recipes
        }
        for base in planet.get("bases", []):
            if base["faction"] != self.faction or not worth:
                continue
            product = max(worth, key=lambda name: worth[name])
            for machine in base["machines"]:
                if machine.get("queue") == [] and base["stock"]["metal"] >= self.recipes[product]["cost"]["metal"]:
                    yield {"craft": {"planet": planet["name"], "cell": machine["cell"], "product": product, "count": 1}}

    def decide(self, observation: Json) -> Iterator[Json]:
        teams = [f["team"] for f in observation["factions"]]
        self.allies = {i for i, team in enumerate(teams) if team == teams[self.faction]}
        self.planets = {p["name"]: p for p in observation["planets"]}
        self.step = observation["step"]
        self.goal = self.choose_goal()
        for name, planet in self.planets.items():
            yield from self.command_ships(name)
            yield from self.craft(planet)


def answer(message: Json) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    bot = Bot(json.loads(input()))
    answer({"protocol": 1, "observe": {"every": 20, "with": ["map", "ships", "bases"]}})
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "observation":
            answer({"seen": message["step"], "commands": list(bot.decide(message))})


if __name__ == "__main__":
    main()
