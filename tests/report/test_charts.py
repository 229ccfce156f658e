"""Histograms and "What if?" in a real browser: the page, the PNG and a real run must agree."""

import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import balance
from balance.report.charts.curves import finished_pictures
from balance.report.charts.histogram import Counts, counting_axis, minutes_axis
from balance.report.charts.lengths import length_histogram
from balance.report.charts.limits import MOST_VARIANTS, drawn_tables
from balance.report.goals import VERDICTS
from balance.report.numbers import estimate_text, interval_text
from balance.report.plots import canvas, figure_of
from balance.report.recommendation import recommend
from balance.report.sections import what_if
from balance.report.sections.what_if import PACES
from balance.report.templating import templates
from balance.report.view import Seating, View
from balance.results import Results
from balance.results.rows import GoalRow, rows_of
from balance.stats.estimate import share_bounds
from tests.support import ROOT

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=alert(1)> {number}"
CHANGES = {"dice_move": True, "free_draw": True, "multi_play": True}
GOALS = {
    "finished_within_15": {"min": 0.5},
    "finished_within_45": {"min": 0.9},
    "minutes_median": {"max": 12},
    "unfinished_share": {"max": 0.05},
    "seat_gap": {"max": 0.3},
}
CONFIG = {"game": "china", "games": 400, "players": [3, 4], "horizon": 60, "goals": GOALS}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    variants = {"box": "original", HOSTILE: {"preset": "original", **CHANGES}, "timed": "original_timed"}
    config = CONFIG | {"variants": variants, "attribution": {"from": "box", "to": HOSTILE}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("balance.report.files.render", lambda picture: {"png": b"", "svg": b""})
        return balance.run(config, out=tmp_path_factory.mktemp("charts") / "out", jobs=1)


def opened(browser, folder):
    page, trouble = browser.new_page(viewport={"width": 360, "height": 800}, offline=True), []
    page.on("dialog", trouble.append)
    page.on("pageerror", trouble.append)
    page.goto((folder / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    page.wait_for_selector(".what-if .outcome")
    assert trouble == []
    return page


@pytest.fixture(scope="module")
def page(browser, results):
    return opened(browser, results.out)


def choose(page, players, changes, pace):
    page.select_option(".what-if [name=table]", f"{players} players, greedy")
    page.select_option(".what-if [name=variant]", "box")
    for box, change in zip(page.locator(".what-if [type=checkbox]").all(), CHANGES, strict=True):
        box.set_checked(change in changes)
    page.fill(".what-if [name=pace]", str(PACES.index(pace)))


def shown(page):
    """For each goal: its figure, its interval and its verdict."""
    script = "rows => rows.map(({cells}) => [...cells[1].childNodes, cells[2]].map(part => part.textContent))"
    return dict(zip(GOALS, page.eval_on_selector_all(".what-if tbody tr", script), strict=False))


def really(players, changes, pace):
    variant = {"preset": "original", "pace_scale": pace, **dict.fromkeys(changes, True)}
    view = View(balance.run(CONFIG | {"players": players, "variants": {"it": variant}}, write=False, jobs=1))
    return view, {row.metric: row for row in rows_of(view.results["goals"], GoalRow)}


def in_words(view, row):
    unit = view.unit(row.metric)
    return [estimate_text(row, unit), interval_text(row, unit), VERDICTS[row.verdict]]


def number(text):
    return float(re.search(r"[\d.]+", text)[0])


@pytest.mark.parametrize(("players", "changes"), [(3, ["dice_move"]), (4, ["free_draw", "multi_play"]), (4, [])])
def test_a_mix_shows_what_a_real_run_of_it_does(page, players, changes):
    choose(page, players, changes, 1)
    view, goals = really(players, changes, 1)
    found = {metric: [figure.removesuffix(" *"), *rest] for metric, (figure, *rest) in shown(page).items()}
    assert found == {metric: in_words(view, row) for metric, row in goals.items()}


@pytest.mark.parametrize(
    ("changes", "pace"), [(["dice_move"], 2), (["dice_move", "multi_play"], 1.25), ([], 3), (["dice_move"], 0.75)]
)
def test_another_pace_shows_what_a_real_run_at_it_does(page, changes, pace):
    choose(page, 4, changes, pace)
    (view, goals), found = really(4, changes, pace), shown(page)
    for metric in ("finished_within_15", "finished_within_45"):
        assert found[metric] == in_words(view, goals[metric])
    median = in_words(view, goals["minutes_median"])
    assert number(found["minutes_median"][0]) == pytest.approx(number(median[0]), abs=0.11)
    assert found["minutes_median"][2] == median[2]
    if pace > 1:
        assert number(found["unfinished_share"][0]) == pytest.approx(100 * goals["unfinished_share"].value, abs=0.6)

    ticks = page.locator(".what-if .ruler .plot span").all_inner_texts()
    counts = view.rows("lengths", "it", view.lead).query("unit == 'minutes' and ending == 'out'")
    real, _longer = minutes_axis(float(ticks[-1])).shares(
        Counts(counts.length.to_numpy(), counts.games.to_numpy(), 400)
    )
    drawn = np.zeros(len(real))
    for at, height in re.findall(r"M(\d+)\.05 0v-([\d.]+)", page.get_attribute(".what-if path", "d")):
        drawn[int(at)] = float(height) / 100
    assert drawn == pytest.approx(real, abs=0.015)


def test_a_faster_pace_gives_bounds_where_games_were_cut_off(page):
    choose(page, 4, [], 0.5)
    (_view, goals), found = really(4, [], 0.5), shown(page)
    low, high = map(float, re.fullmatch(r"between ([\d.]+)% and ([\d.]+)%", found["finished_within_45"][0]).groups())
    assert low <= 100 * goals["finished_within_45"].value <= high
    assert found["finished_within_45"][2] == found["unfinished_share"][2] == "cannot be told"
    assert found["minutes_median"][0] == "more than 30 min" and found["seat_gap"][0].endswith("*")
    assert page.inner_text(".what-if [role=img] .unfinished").startswith("≤")
    assert "followed for only 30 min" in page.inner_text(".what-if .remarks")


def test_a_mix_that_was_stopped_early_says_which_games_each_figure_stands_on(browser, tmp_path, monkeypatch, undrawn):
    monkeypatch.setattr("balance.studies.attribution.combinations.FEWEST_IN_PILOT", 40)
    config = {
        "game": "china",
        "games": 400,
        "goals": {"finished_within_30": {"min": 0.9}, "minutes_median": {"min": 5}},
    }
    variants = {"box": "original", "new": {"preset": "original", "dice_move": True, "multi_play": True}}
    results = balance.run(config | {"variants": variants, "attribution": {"from": "box", "to": "new"}}, out=tmp_path)
    page = opened(browser, results.out)

    def seen(pace):
        page.fill(".what-if [name=pace]", str(PACES.index(pace)))
        return page.locator(".what-if td.figure").all_text_contents(), page.inner_text(".what-if .remarks")

    page.select_option(".what-if [name=variant]", "box")
    of_the_variant = {pace: seen(pace) for pace in (1, 2)}
    dice_move = page.locator(".what-if [type=checkbox]").first
    dice_move.check()
    assert "first" not in seen(1)[1]
    dice_move.uncheck()
    for pace, ((within, *_others), _remarks) in of_the_variant.items():
        figures, remarks = seen(pace)
        assert figures[0] == within and "‡" in figures[1]
        assert re.search("All 400 games.* 31 min.* first 40", remarks)
    shares = [float(re.search(r"[\d.]+", seen(pace)[0][0])[0]) for pace in (0.5, 0.8, 1)]
    assert shares == sorted(shares, reverse=True), "faster play finishes fewer games"
    assert "‡" in seen(0.5)[0][0]


def test_another_lesson_shows_what_a_real_run_of_that_class_does(browser, tmp_path, undrawn):
    def run(minutes, pace, **where):
        variant = {"preset": "original", "dice_move": True, "pace_scale": pace}
        classroom = {"pupils": 11, "sets": 3, "minutes": minutes, "set_up": 5}
        config = {"game": "china", "games": 400, "variants": {"it": variant}, "classroom": classroom}
        return balance.run(config, jobs=1, **where)

    page = opened(browser, run(35, 1, out=tmp_path).out)
    verdicts = set()
    for minutes, pace in ((35, 1), (20, 3), (65, 2)):
        page.fill(".what-if [name=lesson]", str(minutes))
        page.fill(".what-if [name=pace]", str(PACES.index(pace)))
        view = View(run(minutes, pace, write=False))
        real = view.select("goals", GoalRow, metric="class_finishes")[0]
        row = page.locator(".what-if tr", has_text="Every table is over in time")
        assert row.locator(".figure").text_content().startswith(estimate_text(real, "share"))
        assert number(row.locator("small").text_content()) == pytest.approx(100 * real.low, abs=0.5)
        assert row.locator(".verdict").text_content() == VERDICTS[real.verdict]
        verdicts.add(real.verdict)
    assert len(verdicts) > 1
    page.fill(".what-if [name=lesson]", "5")
    assert "no time to play" in page.inner_text(".what-if .remarks")


def test_what_if_keeps_a_doubt_and_never_rounds_a_miss_up_to_the_goal(browser, results, tmp_path, undrawn):
    goals = results["goals"].copy()
    goals.loc[goals.metric == "finished_within_15", ["value", "low", "high"]] = 0.4996, 0.4991, 0.49996
    goals.loc[goals.metric == "finished_within_15", ["verdict", "refuted"]] = "missed", True
    view = View(Results(results.tables | {"goals": goals}, results.about))
    _heading, chart = what_if.section(view, [], recommend(view, []))
    html = templates().get_template("what-if.html.jinja").render(chart=chart.content)
    (tmp_path / "report.html").write_text(f"<meta charset=utf-8>{html}", "utf-8")
    found = shown(opened(browser, tmp_path))["finished_within_15"]
    assert found == ["49.96%", "49.9% to 49.996%", "missed (refuted by the playtests)"]


def test_a_time_limit_holds_the_pace(page):
    choose(page, 4, [], 2)
    page.select_option(".what-if [name=variant]", "timed")
    assert page.is_disabled(".what-if [name=pace]") and page.inner_text(".what-if .pace b") == "× 1"
    assert "another pace needs another run" in page.inner_text(".what-if .remarks")


def test_the_script_the_template_and_the_png_draw_the_same_bars(page, results):
    choose(page, 4, CHANGES, 1)
    page.select_option(".what-if [name=variant]", HOSTILE)
    view = View(results)
    histogram = length_histogram(view, view.variants, Seating(4, "greedy"))
    row = histogram.rows[1]
    assert page.inner_text(".what-if .series b") == HOSTILE
    assert page.get_attribute(".what-if path", "d") == row.outline != ""
    assert page.locator(".switched [data-key='1 0 0'] path").nth(1).get_attribute("d") == row.outline
    assert sum(row.shares) + sum(row.apart.values()) == pytest.approx(1)
    with canvas.style():
        bars = [shape.points for shape in figure_of(histogram).shapes if shape.style.colour == row.colour]
    heights = np.ptp(bars, axis=1)[:, 1]
    assert heights / heights.sum() == pytest.approx(np.array(row.shares) / sum(row.shares))


def test_the_scripts_intervals_are_the_runs(page):
    source = (Path(balance.__file__).parent / "report/templates/repacing.js").read_text("utf-8")
    cases = [
        (few, games)
        for games in (1, 7, 400, 10**6)
        for few in (0, 1, 3, 20, 101, games - 2, games)
        if 0 <= few <= games
    ]
    found = page.evaluate(
        f"cases => {{ {source}; return cases.map(pair => shareBounds(...pair)) }}", list(map(list, cases))
    )
    assert np.array(found) == pytest.approx(np.array([share_bounds(*case) for case in cases]), abs=1e-9)


def test_other_tables_and_turns_are_reached_by_keyboard(page):
    group = page.locator(".switched").first
    before = group.locator("figcaption:visible").inner_text()
    group.locator("input:checked").first.focus()
    for key in ("ArrowRight", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    other = 3 if "4 players" in before else 4
    assert (
        group.locator("figcaption:visible").inner_text() == f"How long a game takes, in turns ({other} players, greedy)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_main_histogram_needs_no_script(browser, results):
    page = browser.new_page(java_script_enabled=False)
    page.goto((results.out / "report.html").as_uri())
    main = page.locator(".histogram:visible").first
    assert "Goal: 15 min" in main.inner_text()
    assert re.match(r"Minutes\. .*Unfinished: \d", main.locator("[role=img]").first.get_attribute("aria-label"))
    assert page.locator(".controls:visible").count() == 0


def test_a_run_of_format_1_has_the_slider_without_switches(browser, tmp_path, undrawn):
    balance.redraw(folder := shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "old"))
    page = opened(browser, folder)
    before = page.get_attribute(".what-if path", "d")
    page.press(".what-if [name=pace]", "Home")
    assert page.get_attribute(".what-if path", "d") != before and not page.locator(".what-if [type=checkbox]").count()


@pytest.mark.parametrize("reach", [0.2, 1, 7, 33, 180, 181, 1440, 5000])
def test_an_axis_has_a_few_round_numbers(reach):
    for axis in (
        minutes_axis(reach),
        minutes_axis(reach, 0.9 * reach),
        counting_axis(0, reach),
        counting_axis(int(0.9 * reach), reach),
    ):
        assert 1 <= len(axis.ticks) <= 8 and axis.bars <= 40 and axis.end >= min(reach, 1440)
        assert all(0 <= place <= 1 for place, _text in axis.ticks)


def test_a_game_on_an_edge_is_within_it_and_a_zero_has_a_bar():
    shares, longer = minutes_axis(30).shares(Counts(np.array([0, 30, 30.25]), np.ones(3), 4))
    assert (shares[0], shares[-1], longer) == (0.25, 0.25, 0.25)
    assert counting_axis(0, 3).shares(Counts(np.array([0, 1, 3]), np.array([1, 2, 1]), 4)) == ([0.25, 0.5, 0, 0.25], 0)


def test_figures_of_a_large_run_are_bounded_and_say_so(results):
    names = [f"copy {at}" for at in range(MOST_VARIANTS)]
    tables = {
        name: pd.concat([table, *(table[table.variant == "box"].assign(variant=each) for each in names)])
        for name, table in results.tables.items()
        if "variant" in table
    }
    tables["goals"].loc[tables["goals"].variant == names[-1], "verdict"] = "met"
    variants = results.about["variants"] | dict.fromkeys(names, results.about["variants"]["box"])
    view = View(Results(tables, results.about | {"variants": variants}))
    *_first, last = pictures = finished_pictures(view)
    with canvas.style():
        texts = [words.text for words in figure_of(last.chart).words]
    assert len(pictures) == 2 and any("12 of the 15 variants" in text for text in texts)
    assert names[-1] in texts and names[-2] not in texts  # since it meets the goals
    assert drawn_tables(view, most=1) == [view.lead]


def test_a_variant_has_one_colour_in_every_chart(page, results):
    def painted(selector, part):
        return [each.get_attribute(part) for each in page.locator(selector).all()]

    view = View(results)
    colours = [view.style(variant).colour for variant in view.variants]
    assert len(set(colours)) == 3
    assert painted(".switched [data-key='1 0 0'] svg", "fill") == colours
    for legend in page.locator(".panels .legend:has(line)").all():
        assert [line.get_attribute("stroke") for line in legend.locator("line").all()] == colours
    page.select_option(".what-if [name=variant]", "timed")
    assert painted(".what-if svg", "fill") == colours[2:]


def test_a_phone_shows_each_chart_whole(page):
    widths = page.eval_on_selector_all(".panels", "all => all.map(chart => chart.scrollWidth)")
    assert widths and max(widths) <= 360
