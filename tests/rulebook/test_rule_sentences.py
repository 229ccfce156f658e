"""A house rule's sentence and its sheet are made from what is played, in both languages."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from balance.about.run import describe
from balance.commands.loading import opened
from balance.games.china import GAME as CHINA
from balance.games.china.map import SHIPPED_MAP
from balance.games.marrakech import GAME as MARRAKECH
from balance.house_rules.book import RuleBook
from balance.house_rules.reading import read_rules
from balance.i18n import LANGUAGES, _, retold, speaking
from balance.kit.house import Effect, Fact, Hooks
from balance.progress import Listener
from balance.replays.story import Replay
from balance.report.rule_sheets import sheets
from balance.report.view import View
from balance.results import Results
from balance.rulebook.house_rules import what_it_does
from tests.games.table import scenario_of
from tests.house_rules.support import marrakech, named
from tests.house_rules.test_cookbook import AIRPORTS, RECIPES
from tests.report.test_rule_sheets import lines, printed

GAMES = {"china": CHINA, "marrakech": MARRAKECH}
ON_THE_BUILT_IN_MAP = {name: recipe for name, recipe in RECIPES.items() if name not in ("airports", "grand tour")}


def said(game, rule, language="en"):
    book = RuleBook(read_rules(game, named([rule]), (), set()))
    options = game.preset(game.box_preset) | {option.name: option.default for option in book.options()}
    kept = what_it_does(game, book.rules[0], options).stored()
    with speaking(language):
        return retold(kept)


def view_of(config):
    with opened(config, None, Listener()) as experiment:
        return View(Results({}, describe(experiment).stored()))


@cache
def cookbook(game):
    rules = {name: rule for name, (own, rule) in ON_THE_BUILT_IN_MAP.items() if own == game}
    return view_of({"game": game, "house_rules": rules, "variants": {"all": dict.fromkeys(rules, True)}})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ON_THE_BUILT_IN_MAP)
def test_a_cookbook_rule_is_in_plain_words_on_the_sheet_and_is_no_choice(name, language):
    game, rule = RECIPES[name]
    with speaking(language):
        sentence = retold(cookbook(game).info.variants["all"].what_rules_do[name])
        *_set_up, line = (line for line in lines(sheets(cookbook(game))[0]) if re.match(f"[^/]*/{name}[:： ]", line))
        assert line.startswith(_("Your turn")) == (rule.get("when") == "instead_of_turn")
    wrong = rule | {"text" if "text" in rule else "說明": "Wrong."}
    assert sentence == said(GAMES[game], wrong, language).replace("r0", name)
    without_events = re.split(" The event cards are|事件卡如下", sentence)[0]
    assert re.split(r"(?<=new card\.) |(?<=新卡。)", without_events)[-1] in line
    assert not re.search(r"[_=<>*/+{}]|[A-Z]{2}|true|false|so many", sentence)
    assert language == "en" or not re.search("[a-z]", re.sub("「.*?」", "", sentence))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ON_THE_BUILT_IN_MAP)
def test_any_number_or_comparison_that_changes_the_play_changes_the_words(name, language):
    game, rule = RECIPES[name]
    written = json.dumps({key: part for key, part in rule.items() if key not in ("text", "說明")}, ensure_ascii=False)
    other = {"<=": "<", ">=": ">", ">": ">=", " = ": " <> ", "+": "-", "MIN": "MAX", "MAX": "MIN"}
    spans = re.finditer(r"\d+|[<>]=|>| = |\+|MIN|MAX", written)
    changed = [written[: at.start()] + (other.get(at[0]) or str(int(at[0]) + 1)) + written[at.end() :] for at in spans]
    sentences = {said(GAMES[game], json.loads(each), language) for each in (written, *changed)}
    assert len(sentences) == 1 + len(changed)


@pytest.mark.parametrize(
    ("rule", "english", "chinese"),
    [
        ("when: drew, do: {draw: cards + 1}", "as the number of cards in his hand plus 1", "他的手牌張數加 1"),
        ("set: {penalty: 'MIN(penalty, 2)'}", "as a penalty is at most 2.", "罰牌張數最多是 2。"),
        ("if: CHANCE(20%), set: {steps: 1}", "If a chance of 20% comes up", "抽籤抽中（機會是 20%）"),
        ("if: rivals_ahead = 0, set: {steps: 1}", "If nobody is ahead of a player", "如果沒有人領先玩家"),
        ("if: 'MOD(round, 5) = 0', set: {steps: 1}", "round number is a multiple of 5", "輪數是 5 的倍數"),
        ("if: 'NOT(AND(rivals.cards > 2))', set: {steps: 1}", "some rival holds at most 2", "至少一位對手有不多於 2"),
        ("if: 3 < cards, set: {steps: 1}", "holds more than 3 cards", "超過 3 張手牌"),
        ("when: drew, do: {draw: 1, until: can_play}", "as long as he has no card to play", "只要他無牌可出"),
        ("when: drew, optional: true, do: {skip: 1}", "may choose not to use it", "可以選擇不使用"),
        ("when: drew, limit: 1, seconds: 9", "once a game for each player. It takes 9 s", "最多 1 次。需時 9 秒"),
    ],
)
def test_formulas_are_said_as_a_person_would(rule, english, chinese):
    assert english in said(CHINA, rule) and chinese in said(CHINA, rule, "zh-Hant")


def test_a_users_game_is_worded_from_its_meanings():
    bonus = Effect("bonus", "He gains so many bonuses.", lambda state, seat, rival, amount: None)
    game = replace(
        MARRAKECH, hooks=Hooks(facts=[Fact("luck", "His luck", lambda state, seat: 0, "運氣")], effects=[bonus])
    )
    rule = "when: turn_end, if: luck > 2, do: [{bonus: 1}, {bonus: 3, who: next}]"
    assert said(game, rule).endswith(
        "if his luck is more than 2, he gains this many bonuses: 1; then the next player gains 3 bonuses."
    )
    assert "他的運氣大於 2" in said(game, rule, "zh-Hant")


def test_only_an_offer_is_among_the_choices_and_it_keeps_optional():
    rules = named(["when: instead_of_turn, do: {discard: 1}", "text: A, when: drew, optional: true, do: {draw: 1}"])
    page = lines(printed({"game": "china", "house_rules": rules, "variants": {"a": {"r0": True, "r1": True}}})[0], True)
    assert [line.partition(":")[0] for line in page] == ["Your turn/r0", "House rules during play/r1"]
    assert "may choose not to" in page[1]


def test_the_provinces_that_a_column_singles_out_are_listed(tmp_path):
    rows = [{**row.cells, "airport": "yes" * (row.cells["province"] in AIRPORTS)} for row in SHIPPED_MAP.rows]
    (path := tmp_path / "map.csv").write_text("\n".join(map(",".join, [rows[0], *map(dict.values, rows)])), "utf-8")
    variant = {"airports": True, "map_file": str(path)}
    view = view_of({"game": "china", "house_rules": {"airports": RECIPES["airports"][1]}, "variants": {"a": variant}})
    page = "\n".join(lines(sheets(view)[0]))
    assert {*re.search(r"Marked “airport”: (.*)\.", page)[1].lower().split(", ")} == AIRPORTS
    assert "If the transport card is Plane, the ride is allowed only if the destination is marked “airport”." in page
    with speaking("zh-Hant"):
        found = re.search("標有「airport」的有：(.*)。", "\n".join(lines(sheets(view)[0])))[1].split("、")
    assert {*found} == {row["name_zh"] for row in rows if row["airport"]}


def test_a_ruled_score_says_who_really_wins():
    rules = named(["set: {score: cards}"])
    view = view_of({"game": "china", "house_rules": rules, "variants": {"a": {"r0": True, "time_limit": 3}}})
    words = str([sheets(view)[0], [*map(retold, view.info.variants["a"].changes.values())]])
    assert "the highest score wins" in words and "fewest cards" not in words
    _start, *events, end = Replay(scenario_of("china", house_rules=rules, time_limit=3), 0, "it").records()
    held = Counter()
    for it in events:
        sign = {"dealt": 1, "drew": 1, "penalised": 1, "took": 1, "discarded": -1, "gave": -1}.get(it["event"], 0)
        held.update({it.get("seat"): sign} | ({it["rival"]: -sign} if it["event"] in ("took", "gave") else {}))
    assert {held[seat] for seat in end["winners"]} == {max(held.values())}


def test_her_own_deck_is_the_box():
    variants = {"hers": {}, "more": {"deck.plane": 23}}
    view = view_of({"game": "china", "every_variant": {"deck.plane": 20}, "variants": variants})
    hers, more = sheets(view)[:2]
    note = "It needs 3 cards that the box does not have."
    assert [[*map(retold, each.beyond_box)] for each in view.info.variants.values()] == [[], [note]]
    assert "does not have" not in str(hers) and note in str(more)


@pytest.mark.parametrize("rugs", [12, 14, 15])
def test_a_rug_more_gives_the_cards_that_the_sheet_says(rugs):
    rule, options = RECIPES["a rug more"][1], {"movement": "grey", "rugs": rugs, "hand": 1}
    config = {"game": "marrakech", "house_rules": {"r": rule}, "variants": {"a": options | {"r": True}}}
    page = "\n".join(lines(printed(config)[0]))
    full, short = (
        sum(map(int, re.findall(r"×(\d+)", re.search(f"{of} set: .*", page)[0]))) for of in ("full", "short")
    )
    assert f"exactly {full} rugs takes the full set" in page and "keeps one for each of his rugs" in page
    table = marrakech(rule, players=4, **options)
    for seat, own in enumerate([rugs, rugs, rugs + 1, rugs + 1]):
        player = table.state.player[seat]
        assert (player.rugs_left, player.draws_left + 1) == (own, own)
        assert player.pile_size + 1 == (full if own == full else -(-own // short) * short)


@pytest.mark.parametrize(
    ("switch", "parts", "meant"),
    [
        (1, {"if": "double = 1", "do": {"gain": 2}}, {"do": {"gain": 2}}),
        (2, {"if": "double = TRUE", "do": {"gain": 2}}, {"do": {"gain": 2}}),
        (1, {"if": "AND(double > 0, coins < 5)", "do": {"gain": 2}}, {"if": "coins < 5", "do": {"gain": 2}}),
        (0, {"if": "OR(double, coins < 5)", "do": {"gain": 2}}, {"if": "coins < 5", "do": {"gain": 2}}),
        (0, {"do": {"gain": "IF(double = 1, 4, 2)"}}, {"do": {"gain": 2}}),
        (1, {"do": {"gain": "coins + IF(NOT(double), 4, 2)"}}, {"do": {"gain": "coins + 2"}}),
        (1, {"do": [{"if": "double = 1", "gain": 4, "otherwise": {"gain": 2}}]}, {"do": {"gain": 4}}),
        (0, {"do": [{"if": "double = 1", "gain": 4, "otherwise": {"gain": 2}}]}, {"do": {"gain": 2}}),
        (0, {"do": [{"gain": 2}, {"if": "double = 1", "gain": 4}]}, {"do": {"gain": 2}}),
    ],
)
def test_a_switch_under_with_is_said_as_the_rule_that_it_leaves(switch, parts, meant):
    rule = {"when": "turn_start", "with": {"double": switch}} | parts
    for language in LANGUAGES:
        assert said(MARRAKECH, rule, language) == said(MARRAKECH, {"when": "turn_start"} | meant, language)


def test_a_rule_that_its_switch_turns_off_says_so():
    rule = {"when": "turn_start", "with": {"double": 0}, "if": "double = 1", "do": {"gain": 2}}
    assert "if the settings allow it (they do not), he takes 2 coins" in said(MARRAKECH, rule)
