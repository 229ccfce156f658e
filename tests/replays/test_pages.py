"""Replays as pages: what they hold, how they are kept, and how they work in a browser."""

import itertools
import json
import re
import shutil

import pytest

import balance
from balance.commands import replay_pages
from balance.replays import recording
from balance.replays.spot_layout import laid_out
from tests.support import ROOT, invoke, report_of, written

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=alert(1)>{x}"
RACE = """\
from balance.kit import *

class Race(State):
    steps: int

def apply(race, move):
    race.steps += 1
    pass_time(race, 1)
    end_turn(race, race.steps == 30)
    race.seat = (race.seat + 1) % race.players

def scene(race):
    SCENE

GAME = Game(name="race", state=Race, moves=lambda race: [0], apply=apply, standing=lambda race, seat: seat, MORE)
"""


def race(folder, scene="yield Token((race.steps, 0), 0)", more="scene=scene"):
    written(folder / "race.py", RACE.replace("SCENE", scene).replace("MORE", more))
    return written(folder / "race.yaml", "game: race.py\ngames: 20\nplayers: 2\nvariants: {a: {}}")


def page_of(config, *flags):
    result = invoke("replay", config, "--game", 1, "--out", out := config.with_suffix(".html"), *flags)
    assert result.exit_code == 0, result.output
    return out


def config_of(folder, game, **more):
    return written(folder / "config.yaml", json.dumps({"game": game, "variants": {"a": {}}, **more}))


def data_of(path):
    return json.loads(re.search('type="application/json">(.*?)</script>', path.read_text("utf-8"))[1])


def scenes_of(data):
    """For each step, its shapes with their words."""
    rows = []
    for step in data["steps"]:
        rows = (rows + [[] for _row in range(step["rows"])])[: step["rows"]]
        for row, start, gone, *come in step["changes"]:
            rows[row][start : start + gone] = come
        yield [
            {**(shape := data["shapes"][first]), "items": [data["texts"][item] for item in items]}
            | {"text": data["texts"][shape["text"]] if "text" in shape else None}
            for first, *items in rows[1:]
        ]


def test_chinas_hands_and_pawns_follow_from_its_events(tmp_path):
    config = config_of(tmp_path, "china", variants={"a": "house"})
    scenes, cards, places = list(scenes_of(data := data_of(page_of(config)))), [0] * 5, {}
    names = {shape["spot"]: data["texts"][shape["text"]] for shape in data["shapes"] if shape["kind"] == "Spot"}
    for event in balance.replay(config, game=1)[1:-1]:
        gain = {"dealt": 1, "drew": 1, "penalised": 1, "took": 1, "discarded": -1, "gave": -1}.get(event["event"], 0)
        cards[event["seat"]] += gain
        cards[event.get("rival", 0)] -= gain
        if event["event"] == "moved":
            places[event["seat"]] = event["province"].replace("_", " ").title()
        if event["event"] == "turn_end":
            scene = scenes[event["turn"]]
            assert [len(shape["items"]) for shape in scene if shape.get("look") == "cards"] == cards[1:]
            assert places.items() <= {each["seat"]: names[each["at"]] for each in scene if "facing" in each}.items()
    assert len(places) > 1


@pytest.mark.parametrize("players", [2, 3])
def test_marrakechs_rugs_and_assam_follow_from_its_events(tmp_path, players):
    config, board = config_of(tmp_path, "marrakech", players=players), {}
    scenes = list(scenes_of(data_of(page_of(config))))
    for event in balance.replay(config, game=1):
        if event["event"] == "laid":
            board |= dict.fromkeys((tuple(event["cell"]), tuple(event["other_cell"])), (event["colour"], event["seat"]))
        elif event["event"] == "walked":
            assam = event["cell"], ["north", "east", "south", "west"].index(event["facing"])
        elif event["event"] == "turn_end":
            scene = scenes[event["turn"]]
            assert [(shape["at"], shape["facing"]) for shape in scene if shape["kind"] == "Token"] == [assam]
            assert board == {
                (tile["at"][0] + x, tile["at"][1] + y): (tile["text"], tile["seat"])
                for tile in scene
                if tile["kind"] == "Tile"
                for x, y in itertools.product(*(range(int(side)) for side in tile["size"]))
            }
    assert len(board) > 20


def test_a_game_of_components_is_drawn_with_no_code(tmp_path):
    first = next(scenes_of(data_of(page_of(config_of(tmp_path, str(ROOT / "balance/examples/crazy_eights.py"))))))
    assert [shape["seat"] for shape in first if shape["look"] == "cards" and shape["items"]] == [1, 2, 3, 4]
    assert any("face down" in shape["items"][0] for shape in first if shape["look"] == "stack")


def test_any_other_game_shows_its_text_and_standings(tmp_path):
    *_others, last = scenes_of(data_of(page_of(race(tmp_path, more="picture=lambda race: ['#' * race.steps]"))))
    assert [shape["items"] for shape in last] == [["0"], ["1"], ["#" * 30]]


@pytest.mark.parametrize(
    ("scene", "line", "cause"),
    [
        ("yield Token('home', 0)", 13, "No Spot with the key 'home'"),
        ("return [Token((0, 0), 2)]", 12, "0 to 1, not 2"),
        ("yield Token((0, float('nan')))", 13, "Token cannot have at=(0, nan)"),
        ("yield Panel('Coins', 3)", 13, "Panel cannot have items=3"),
        ("yield Panel('Hand', ['ace'], named='card')", 13, "Panel cannot have items=('ace',)"),
        ("yield Grid(2, 2, [1])", 13, "Grid cannot have labels"),
        ("yield 'a line'", 13, "not 'a line'"),
        ("pass", 12, "not None"),
        ("yield from map(Spot, range(999))", 13, "up to 400 are spots"),
    ],
)
def test_a_faulty_picture_names_its_line(tmp_path, scene, line, cause):
    result = invoke("replay", race(tmp_path, scene), "--game", 1, "--out", tmp_path / "page.html")
    said = " ".join(result.output.split())
    assert result.exit_code and f"race.py, line {line}" in said and cause in said


def test_a_late_fault_loses_neither_the_turns_before_it_nor_a_report(tmp_path, undrawn):
    config = race(tmp_path, "yield Token((1 / (25 - race.steps), 0))")
    assert invoke("replay", config, "--game", 1, "--out", tmp_path / "page.html").exit_code
    assert len(data_of(tmp_path / "page.html")["steps"]) == 25
    result = invoke("run", config, "--jobs", 1, "--out", tmp_path / "out")
    assert result.exit_code == 0 and "no page for game 1" in result.output and "line 13" in result.output


def test_a_scene_that_changes_the_game_is_refused(tmp_path):
    result = invoke("check", race(tmp_path, "yield Token((roll(race, 6), 0))"))
    assert result.exit_code and "line 12: scene changes the state" in " ".join(result.output.split())


def test_only_a_replay_page_is_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ("replay", race(tmp_path), "--game", 2, "--html")
    assert "replay-a-2p-2.html" in invoke(*command).output
    assert "replaces" in invoke(*command).output
    mine = written(tmp_path / "replay-a-2p-2.html", "mine")
    assert invoke(*command).exit_code and mine.read_text() == "mine"
    assert "one or the other" in invoke(*command, "--json").output


def test_a_page_stops_at_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES", 1500)
    data = data_of(page_of(race(tmp_path)))
    assert data["texts"][data["closing"][0]].startswith(f"This page stops after turn {len(data['steps']) - 1},")


def test_a_report_links_to_pages_that_redraw_in_either_language(tmp_path, undrawn, monkeypatch):
    monkeypatch.setattr(replay_pages, "TURNS_OF_A_RUN", 200)
    config = config_of(tmp_path, "china", games=50, variants={"a": "original", HOSTILE: "house"})
    results = balance.run(config, jobs=1, out=tmp_path / "out")
    links = set(re.findall(r"\((replays/.*?)\)", report_of(results)))
    assert links == {f"replays/{path.name}" for path in (results.out / "replays").iterdir()} and len(links) >= 3
    assert all(f'href="{link}"' in (results.out / "report.html").read_text("utf-8") for link in links)
    assert sum(len(data_of(results.out / link)["steps"]) - 1 for link in links) <= 200
    assert "--html</pre>" in (results.out / "replays/1-typical.html").read_text("utf-8")
    kept = results.replays[0]
    told = invoke("replay", config, "--variant", kept["variant"], "--game", kept["game"], "--lang", "zh-Hant").output
    config.unlink()
    shutil.rmtree(results.out / "replays")
    balance.redraw(results.out, lang="zh-Hant")
    data = data_of(results.out / kept["file"])
    lines = iter(line.strip() for line in told.splitlines())
    assert all(data["texts"][text] in lines for step in data["steps"] for text in (step["heading"], *step["told"]))


def test_spots_with_no_position_are_near_their_links_and_clear_of_each_other():
    at = laid_out([[0, 0], [9, 0], *[None] * 20], [(0, 1), *((1, spot) for spot in range(2, 12))])
    assert at[:2] == [[0, 0], [9, 0]]
    assert all(abs(a[0] - b[0]) > 1 or abs(a[1] - b[1]) > 0.7 for a, b in itertools.combinations(at, 2))
    assert all(x > 4.5 for x, _y in at[2:12])


def test_a_page_steps_on_a_phone_and_keeps_text_as_text(browser, tmp_path):
    scene = f"return [Spot({HOSTILE!r}), Token({HOSTILE!r}, 0), Panel({HOSTILE!r}, [race.steps], 1)]"
    page, trouble = browser.new_page(viewport={"width": 360, "height": 700}, offline=True), []
    page.on("dialog", trouble.append)
    page.on("pageerror", trouble.append)
    page.clock.install()
    page.goto(page_of(race(tmp_path, scene)).as_uri())

    def steps():
        return int(page.inner_text(".panel span"))

    for key, expected in (("ArrowRight", 1), ("End", 30), ("ArrowLeft", 29), ("Home", 0)):
        page.keyboard.press(key)
        assert steps() == expected and page.is_visible("#closing") == (expected == 30)
    page.fill("#slider", "25")
    page.click("#next")
    assert steps() == 26 and page.inner_text("#heading") == "Turn 26, player 2, at 0:25"
    page.click("#play")
    page.clock.run_for(9000)
    assert steps() == 30 and page.inner_text("#play") == "Play"
    assert page.inner_text(".panel b") == HOSTILE and not page.locator("img").count() and not trouble
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()
