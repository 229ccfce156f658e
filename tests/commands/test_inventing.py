"""What the page asks while a rule is invented, changed, renamed or removed."""

import shutil

import pytest

from balance.commands import inventing
from balance.commands.rule_drafts import Rewriter
from balance.commands.texts import texts
from balance.config.document import parse
from balance.errors import InputError
from balance.i18n import speaking
from balance.progress import Listener
from tests.support import ROOT, written

CONFIG = """\
game: marrakech  # ours
players: 3
house_rules:
  toll cap:
    with: {most: 5}  # five is plenty
    set:
      toll: MIN(toll, most)
  gamble:
    when: landed
    do:
      # he decides
      choose:
        safe: {gain: 1}
        bold: {gain: DIE(3) - 1}
variants:
  box: {preset: dice}
  toll cap: {preset: dice, toll cap: true}
  low: {preset: dice, toll cap: true, toll cap.most: 3, gamble: true}
"""
GIFT = {"when": "landed", "if": "on_own", "do": [{"name": "gain", "amount": "2"}]}


@pytest.fixture
def ask(tmp_path):
    def ask(function, text=CONFIG, **arguments):
        return function(written(tmp_path / "config.yaml", text), Listener(), **arguments)

    return ask


def test_her_rules_are_read_back_and_an_intricate_one_has_only_its_text(ask):
    cap, gamble = ask(inventing.rules)["rules"]
    assert "5" in cap["words"]
    assert cap["on_in"] == ["toll cap", "low"]
    assert cap["form"] == {
        "with": [{"name": "most", "amount": "5"}],
        "set": [{"name": "toll", "amount": "MIN(toll, most)"}],
    }
    assert gamble["form"] is None
    assert gamble["source"].startswith("when: landed\ndo:\n  # he decides\n")


def test_a_rule_that_is_saved_unchanged_leaves_the_text_as_it_was(ask):
    cap, gamble = ask(inventing.rules)["rules"]
    for name, how in (("toll cap", {"form": cap["form"]}), ("gamble", {"source": gamble["source"]})):
        assert ask(inventing.with_rule, draft={"name": name, "was": name, **how})["text"] == CONFIG


def test_a_rule_on_one_line_keeps_its_place_and_its_comment_as_text(ask):
    config = "game: marrakech\nhouse_rules:\n  a: {set: {toll: 1}}  # low\n  b: {set: {coins: 9}}\n"
    source = ask(inventing.rules, config)["rules"][0]["source"]
    saved = ask(inventing.with_rule, config, draft={"name": "a", "was": "a", "source": source.replace("1", "2")})
    assert saved["text"] == config.replace("a: {set: {toll: 1", "a:\n    {set: {toll: 2")


@pytest.mark.parametrize("form", [{"do": "x"}, {"do": [{}]}, {"when": []}, {"set": ["x"]}])
def test_what_is_no_form_is_refused(ask, form):
    with pytest.raises(InputError, match="nothing was changed"):
        ask(inventing.with_rule, draft={"name": "gift", "form": form})


def test_a_new_rule_is_told_and_shown_at_work_and_saved_with_a_variant(ask):
    draft = {"name": "gift", "form": GIFT, "base": "toll cap", "adds_variant": True}
    assert "2 coins" in ask(inventing.read_back, draft=draft)
    assert "→" in ask(inventing.example, draft=draft)[0]
    saved = ask(inventing.with_rule, draft=draft)
    data = parse(saved["text"]).data
    assert data["house_rules"]["gift"] == {"when": "landed", "if": "on_own", "do": {"gain": 2}}
    assert data["variants"][saved["variant"]] == {"preset": "dice", "toll cap": True, "gift": True}
    assert set(CONFIG.splitlines()) < set(saved["text"].splitlines())


def test_a_chinese_config_gets_its_rule_in_chinese_and_keeps_its_presets(ask):
    with speaking("zh-Hant"):
        draft = {"name": "禮物", "form": GIFT | {"if": "在自己地毯", "optional": "true"}, "adds_variant": True}
        data = parse(ask(inventing.with_rule, "遊戲: 搶地盤\n", draft=draft)["text"]).data
    assert data["家規"]["禮物"] == {"時機": "停下後", "條件": "在自己地毯", "可選": "是", "效果": {"獲得": 2}}
    assert data["版本"]["禮物"]["禮物"] == "是"
    assert len(data["版本"]) > 1


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"if": "coinz > 1"}, "if"),
        ({"do": [{"name": "gain", "amount": "1 +"}]}, "do.0.amount"),
        ({"do": [*GIFT["do"], {"name": "pay", "amount": "1", "to": "nobody"}]}, "do.1.to"),
        ({"if": "", "set": [{"name": "toll", "amount": "x"}]}, "set.0.amount"),
        ({"with": [{"name": "a", "amount": "1"}, {"name": "a", "amount": "2"}]}, "with.1"),
    ],
)
def test_a_mistake_is_placed_at_its_field(ask, change, field):
    with pytest.raises(InputError) as raised:
        ask(inventing.read_back, draft={"name": "gift", "form": GIFT | change})
    assert (raised.value.key, raised.value.file) == (field, None)


def test_a_mistake_in_the_text_of_a_rule_is_placed_at_its_own_line(ask):
    with pytest.raises(InputError, match="gian") as raised:
        ask(inventing.read_back, draft={"name": "gift", "source": "when: landed\ndo:\n  gian: 1"})
    assert raised.value.line == 3


@pytest.mark.parametrize("name", ["gamble", "", "preset"])
def test_a_name_that_cannot_be_had_is_refused(ask, name):
    with pytest.raises(InputError) as raised:
        ask(inventing.with_rule, draft={"name": name, "form": GIFT})
    assert raised.value.key == "name"


def test_renaming_follows_the_rule_into_the_variants(ask):
    form = ask(inventing.rules)["rules"][0]["form"]
    saved = ask(inventing.with_rule, draft={"name": "ceiling", "was": "toll cap", "form": form})
    assert saved["text"] == CONFIG.replace("toll cap", "ceiling")


def test_removing_takes_only_the_variant_that_was_there_for_the_rule(ask):
    data = parse(ask(inventing.without_rule, name="toll cap")["text"]).data
    assert list(data["house_rules"]) == ["gamble"]
    assert data["variants"] == {"box": {"preset": "dice"}, "low": {"preset": "dice", "gamble": True}}


def test_a_rule_with_a_mistake_is_listed_so_that_it_can_be_mended(ask):
    broken = CONFIG.replace("MIN(toll, most)", "mots")
    form = ask(inventing.rules, broken)["rules"][0]["form"]
    form["set"][0]["amount"] = "most"
    assert ask(inventing.with_rule, broken, draft={"name": "toll cap", "was": "toll cap", "form": form})[
        "text"
    ] == broken.replace("mots", "most")


@pytest.mark.parametrize(
    ("language", "config", "fits", "does_not"),
    [("en", "game: marrakech\n", "haggle", "typhoon"), ("zh-Hant", "遊戲: 桌遊識中國\n", "天氣", "保險")],
)
def test_the_cookbook_offers_what_fits_and_the_form_holds_each_rule_whole(
    ask, tmp_path, language, config, fits, does_not
):
    with speaking(language):
        recipes = {each["name"]: each["form"] for each in ask(inventing.offers, config)["recipes"]}
        forms = Rewriter(tmp_path / "config.yaml").forms
    assert fits in recipes
    assert does_not not in recipes
    for form in recipes.values():
        assert forms.form(forms.body(form)) == form


def test_a_games_own_file_is_read_back_and_is_still_offered_with_a_mistake(ask, tmp_path):
    game = shutil.copy(ROOT / "balance" / "examples" / "left_center_right.yaml", tmp_path / "own.yaml")
    found = ask(texts, "game: own.yaml\n", is_a_game=True)
    assert "Your turn" in [line["text"] for line in found["read_back"]]
    written(game, "turn: [\n")
    found = ask(texts, "game: own.yaml\n", is_a_game=True)
    assert (found["game_file"], found["read_back"]) == ("own.yaml", [])
    assert "turn" in found["completions"]["schema"]["properties"]
    assert ask(texts, "game: own.py\n")["game_file"] is None
