"""One small race in every shape that a game's turns can take."""

from balance.replays.story import Replay
from tests.support import loaded, written

GAME = """from balance.kit.tabletop import *
SCORED = Moment("scored", "After he has scored")
class Table(Tabletop):
    points, drawn = Track(), Track()
def is_in(t, seat):
    return {is_in}
def draw(t):
    t.drawn[t.seat] += 1
    emit(t, 1, t.seat)
def set_up(t):
    {set_up}
def reveal(t):
    if max(t.points) >= 20:
        end_game(t)
def apply(t, move):
    seat = t.seat
    t.points[seat] += roll_die(t, 4) + move
    emit(t, 0, seat)
    SCORED.happens(t, seat)
    if {is_sealed}:
        return
    if t.points[seat] >= 20:
        end_game(t)
        return
    {end}
def gain(t, seat, rival, amount):
    t.points[seat] += amount
def hand_over(t, seat, rival, amount):
    t.points[seat] -= amount
    t.points[rival] += amount
def points(t, seat):
    return t.points[seat]
GAME = Game(name="shape", state=Table, set_up=set_up, moves=lambda t: [0, 1], apply=apply, standing=points,
    events=[Event("played", ""), Event("began", "")], policies=[Policy("lot", lambda t: pick(t, 2))], compiled={compiled},
    hooks=Hooks(moments=[SCORED], facts=[Fact("points", "", points)], is_in=is_in,
        effects=[Effect("gain", "", gain, least=-99), Effect("pay", "", hand_over, with_rival=True)]), {more})
"""
USUAL = {"is_in": True, "set_up": "pass", "is_sealed": False, "end": "next_turn(t)", "more": "", "compiled": False}
DROPS_OUT = {"is_in": "t.points[seat] != 7 or seat == 3"}
SEALED = {"is_sealed": True, "more": "simultaneous=True, reveal=reveal"}
SHAPES = {
    "usual": {},
    "late start": {"set_up": "t.seat = 2"},
    "to the right": {"end": "next_turn(t); t.seat = (seat - 1) % t.players"},
    "given order": {"set_up": "set_order(t, [0, 2, 1, 3])"},
    "jumps": {"end": "next_turn(t, (seat + 2) % t.players)"},
    "sets a jump": {"end": "next_turn(t); t.seat = (seat + 2) % t.players"},
    "leader goes next": {"end": "end_turn(t, False); t.seat = max(range(4), key=lambda at: t.points[at])"},
    "tricks": {"end": "next_round(t, roll(t, 4)) if t.turns % 4 == 3 else next_turn(t)"},
    "tricks by seat": {"end": "next_turn(t); t.seat = t.seat if t.turns % 4 else (seat + 1 + roll(t, 3)) % 4"},
    "extra turns": {"end": "end_turn(t, False) if move else next_turn(t)"},
    "skips": {"end": "next_turn(t); move and next_turn(t)"},
    "draws first": {"set_up": "draw(t)", "end": "next_turn(t); draw(t)"},
    "begin_turn": {"more": "begin_turn=draw"},
    "sets the seat and draws": {"set_up": "draw(t)", "end": "end_turn(t, False); t.seat = (seat + 1) % 4; draw(t)"},
    "takes time after the turn": {"end": "end_turn(t, False); pass_time(t, 900); t.seat = (seat + 1) % 4"},
    "the next one wins": {
        "end": "end_turn(t, t.turns == 6); t.seat = (seat + 1) % 4",
        "more": "outcome=lambda t: [t.seat]",
    },
    "drop out and pass": DROPS_OUT,
    "drop out": DROPS_OUT | {"end": "next_turn(t)\n    while not is_in(t, t.seat) and not t.ending: next_turn(t)"},
    "drop out by seat": DROPS_OUT | {"end": "next_turn(t)\n    while not is_in(t, t.seat): t.seat = (t.seat + 1) % 4"},
    "co-operative": {"more": "table_wins=lambda t: sum(t.points) > 65"},
    "sealed": SEALED,
    "sealed and drop out": SEALED | DROPS_OUT,
    "sometimes sealed": {"is_sealed": "t.turns >= 4", "more": "simultaneous=lambda t: t.turns >= 4, reveal=reveal"},
}


def game_of(folder, shape, **holes):
    return str(written(folder / "shape.py", GAME.format(**USUAL | SHAPES[shape] | holes)))


def scenario_of(game, rule=None, players=4, **options):
    rules = {"house_rules": {"mine": rule}} if rule else {}
    variant = options | ({"mine": True} if rule else {})
    experiment = loaded({"game": game, "players": players, "horizon": 180, "variants": {"a": variant}} | rules)
    return experiment.scenario(experiment.variants["a"].options, experiment.tables[0])


def play(game, rule=None, number=1):
    return list(Replay(scenario_of(game, rule), number, "a").records())


def turns_of(records):
    return [each["seat"] for each in records if each["event"] == "played"]
