"""Tries a game's pictures, so that a fault in them is met before a run and not after it."""

from itertools import islice

from balance.i18n import _
from balance.kit.records import Lifetime, lasting
from balance.replays.recording import Recorder
from balance.replays.story import Replay
from balance.trial.close_play import Trial, snapshot

_TURNS = 20


def check_pictures(trial: Trial) -> None:
    Recorder(drawn := Replay(trial.scenario, 1, "")).play(_TURNS)
    if scene := trial.game.scene:
        plain = Replay(trial.scenario, 1, "")
        list(islice(plain.turns(pictured=False), _TURNS + 2))  # with the set-up, and the turn that stopped the recorder
        scratch = tuple(lasting(type(plain.state), Lifetime.SCRATCH))
        trial.require(
            snapshot(drawn.state, but=scratch) == snapshot(plain.state, but=scratch),
            _("scene changes the state, so its page would show another game than the one that is counted."),
            scene,
        )
