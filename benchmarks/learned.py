"""How strong `learned` turns out and what it costs, on a seed that its method was not chosen on."""

import time
from dataclasses import replace
from pathlib import Path

from balance.analysis.sampler import Sampler
from balance.config.document import read_document
from balance.config.experiment import Seating
from balance.config.reading import load
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.workers import Workers
from balance.kit.metrics import PAYOFF_UNIT
from balance.play.batches import play_batch
from balance.play.scenario import Seat
from balance.progress import Listener
from balance.studies import config_model
from benchmarks.strength import SEED

GAMES = Path(__file__).parent / "games"
LEARNED = Seat("learned")


class Pupil:
    """Trained for the last variant of a config."""

    def __init__(
        self, label: str, config: dict[str, object] | Path, among: str = "learned", **overrides: object
    ) -> None:
        self.experiment = load(read_document(config), {"seed": SEED} | overrides, model=config_model())
        self.options = list(self.experiment.variants.values())[-1].options
        self.players = self.experiment.tables[0].players
        self.sampler = Sampler(self.experiment, Runner(play_batch, Workers(), TallyCache(), Listener()))
        self.table = self.experiment.scenario(self.options, Seating((LEARNED, *[Seat(among)] * (self.players - 1))))
        play_batch(self.table.payload, 0, 1)
        began, spent = time.perf_counter(), time.process_time()
        self.trained = self.sampler.training(self.table)
        seconds = f"{time.perf_counter() - began:.0f} s, {time.process_time() - spent:.0f} s of processor"
        print(f"\n{label}, among {among}: trained in {seconds}")

    def against_scripts(self) -> None:
        for words, found in (("among planners", self.trained.among_scripts), ("a planner among them", self.trained.script_among_learned)):  # fmt: skip
            print(f"  {words}: {found.value:.1%} ({found.low:.1%} to {found.high:.1%})")

    def cost(self) -> None:
        def a_turn(payload: bytes, games: int) -> float:
            play_batch(payload, 0, 1)
            began = time.process_time()
            turns = play_batch(payload, 0, games)["sum.turns"].sum()
            return (time.process_time() - began) / turns

        greedy = self.experiment.scenario(self.options, Seating((Seat("greedy"),) * self.players))
        ratio = a_turn(self.sampler.ready(self.table).payload, 2000) / a_turn(greedy.payload, 50_000)
        print(f"  a turn takes {ratio:.0f} times greedy's")

    def wins(self, seat: int, seats: tuple[Seat, ...], games: int = 100_000, **settings: object) -> float:
        ready = self.sampler.ready(self.table)
        scenario = replace(ready, seats=seats, settings={**ready.settings, **settings})
        rows = play_batch(replace(scenario, mode="rows").payload, 0, games)
        return float((rows["winners"] == 1 << seat).mean())


def tic_tac_toe(**overrides: object) -> None:
    pupil, rival = Pupil("Tic-tac-toe", {"game": str(GAMES / "tic_tac_toe.py")}, **overrides), Seat("random")
    print(f"  loses {(pupil.wins(1, (LEARNED, rival)) + pupil.wins(0, (rival, LEARNED))) / 2:.2%} against random")


def pig(**overrides: object) -> None:
    pupil = Pupil("Pig", {"game": str(GAMES / "bare_pig.py")}, **overrides)
    wins = [pupil.wins(seat, (LEARNED, LEARNED), holder=2 - seat) for seat in range(2)]
    print(f"  wins {sum(wins) / 2:.1%} against holding at 20")


def worst_at_kuhn(pupil: Pupil, games: int = 40_000) -> list[float]:
    """Its payoff in each seat against the fixed way of playing that takes most from it there, of all 64."""
    ready = pupil.sampler.ready(pupil.table)

    def payoff(seat: int, plan: int, first: int) -> float:
        settings = {**ready.settings, "fixed_seat": 2 - seat, "plan": plan}
        return (
            float(
                play_batch(replace(ready, settings=settings, mode="rows").payload, first, games)[
                    f"payoff.{seat + 1}"
                ].mean()
            )
            / PAYOFF_UNIT
        )

    return [payoff(seat, min(range(64), key=lambda plan: payoff(seat, plan, 0)), games) for seat in range(2)]


def kuhn(**overrides: object) -> None:
    first, second = worst_at_kuhn(Pupil("Kuhn poker", {"game": str(GAMES / "bare_kuhn.py")}, **overrides))
    print(
        f"  gets at worst {first:+.3f} in the first seat and {second:+.3f} in the second; the value is {1 / 18:.3f} to the second"
    )


def built_in(game: str, preset: str, **overrides: object) -> None:
    for among in ("planner", "learned"):
        pupil = Pupil(f"{game} {preset}", {"game": game, "variants": {preset: preset}}, among, **overrides)
        pupil.against_scripts()
    pupil.cost()


def aims() -> None:
    built_in("china", "house")
    built_in("marrakech", "dice")
    pig()
    kuhn()
    tic_tac_toe()
