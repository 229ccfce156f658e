"""Blocks, choices, events and components in words, and on the sheet."""

import re

import pytest

from balance.config.document import parse
from balance.house_rules.formula import parse as formula
from balance.house_rules.steps import StepReader
from balance.i18n import LANGUAGES, retold, speaking
from balance.kit.options import options_at
from balance.report.blocks import CutOuts, Rules
from balance.rulebook.house_rules import what_it_does
from balance.rulebook.names import Context
from balance.rulebook.steps import as_clause, outline
from tests.house_rules.support import named
from tests.report.test_rule_sheets import printed
from tests.support import ROOT, loaded

WEATHER = """when: round_start, events: {calm: 3, typhoon: {text: Stay in., do: {skip: 1, who: leader}},
    fair: {count: 2, do: [{if: round > 3, draw: 1, who: last}, {reverse: true}]}}"""


def config(game, *rules, **options):
    game = game if game in ("china", "marrakech") else str(ROOT / f"balance/examples/{game}.py")
    return {"game": game, "house_rules": named(rules), "variants": {"a": {"r0": True} | options}}


def said(game, *rules):
    """In both languages."""
    experiment = loaded(config(game, *rules))
    options = options_at(experiment.variants["a"].options, experiment.tables[0].players)
    return in_both(what_it_does(experiment.game, experiment.book.rules[0], options))


def in_both(text):
    with speaking("zh-Hant"):
        return text, retold(text.stored())


@pytest.mark.parametrize(
    ("game", "rule", "english", "chinese"),
    [
        ("china", "when: round_end, limit: 2, do: {draw: 1, who: random}", "a player drawn by lot draws 1 card. This happens at most 2 times a game.", "每局最多 2 次"),
        ("china", "when: drew, limit: {per_round: 1}, do: {give: 1, to: partner}", "to his partner. This happens at most once a round for each", "他的隊友"),
        ("china", "when: drew, do: {draw: 1, who: rivals, where: each.cards < 3}", "each rival who holds fewer than 3 cards draws", "只限有不足 3 張手牌的"),
        ("china", "when: drew, if: 'COUNT(rivals.seat = 2) = 1', do: end_game", "rivals whose seat number is 2 is 1, the game ends at once", "遊戲立即結束"),
        ("china", "when: drew, do: {end_game: after_round}", "ends when this round is over", "玩完這一輪後"),
        ("china", "set: {may_target: rival.targeted = 0}", "that rival has not been aimed at in this round", "還沒有被指定"),
        ("china", "when: drew, do: [{if: cards > 5, skip: 1}, {draw: 1}]", "[if he holds more than 5 cards, he loses 1 turn]; then", "〕；然後"),
        ("marrakech", "table_counters: {pot: 0}, when: paid, do: {pot: pot + 1}", "the table's count of “pot” goes up by 1", "全桌的「pot」計數增加 1"),
        ("crazy_eights", "when: turn_end, if: top.rank = 2, do: {draw: 1, from: next}", "the “rank” of the top card of the discard pile is 2, he draws 1 card from the next player's hand, by lot", "隨機抽取"),
        ("crazy_eights", "when: turn_end, if: 'OR(hand.rank = 8)', do: {discard: all, of: clubs}", "some card in his hand is 8, he discards all his “clubs” cards", "所有「clubs」牌"),
        ("crazy_eights", "when: round_end, do: {shuffle: discard, to: deck}", "shuffle the discard pile into the deck", "洗勻棄牌堆"),
        ("pig", "when: bust, do: {pay: 2, to: last}", "he pays 2 of his “score” to the player who is last", "「分數」付 2 給最落後"),
        ("cant_stop", "when: turn_end, do: {roll: dice, where: dice.face < 3}", "rolls the dice whose face is less than 3", "只限擲出的一面小於 3 的"),
    ],
)  # fmt: skip
def test_each_construct_is_said_in_both_languages(game, rule, english, chinese):
    one, other = said(game, rule)
    assert english in one and chinese in other


def test_another_rules_counter_and_deck_are_known():
    english, _chinese = said(
        "china", "if: 'AND(r1 = calm, pot > 1)', set: {steps: 0}", f"table_counters: {{pot: 0}}, {WEATHER}"
    )
    assert "the last “r1” card turned up is “calm” and the table's count of “pot” is more than 1" in english


def test_steps_with_no_rule_round_them_make_an_outline():
    experiment = loaded(config("crazy_eights", "when: turn_end, do: {draw: 1}"))
    context = Context(experiment.game, options_at(experiment.variants["a"].options, 4), {"most": 3})
    written = """do:
      - choose:
          swap: {rival: any, if: cards > most, do: [{give: 1}, {repeat: 2, until: deck = 0, do: {draw: 1}}]}
          rest:
        otherwise: {skip: 1, who: next}
      - draw: 1"""
    steps = StepReader(experiment.game, ()).steps(parse(written).data["do"], (), {"most": 3})
    lines = outline(context, steps)
    assert lines == [
        (0, "The player chooses one of these:"),
        (1, "“swap” (he picks a rival; only if he holds more than 3 cards):"),
        (2, "He gives 1 card of his choice to that rival."),
        (2, "Do this 2 times, but only for as long as the deck has at least 1 card:"),
        (3, "He draws 1 card."),
        (1, "“rest”: nothing happens."),
        (0, "If he cannot, the next player loses 1 turn."),
        (0, "The player whose turn it is draws 1 card."),
    ]
    assert not re.search("[a-z]", re.sub("「.*?」", "", "".join(in_both(line)[1] for _depth, line in lines)))
    assert in_both(as_clause(context, formula("deck > 0").tree, holds=False)) == ("the deck has no cards", "牌堆沒有牌")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sheet_lists_the_event_cards_and_has_them_to_cut_out(language):
    with speaking(language):
        articles = printed(config("china", WEATHER, **{"r0.calm": 4}) | {"language": language})
    blocks = [block for _title, blocks in articles for block in blocks]
    [rule] = (rule for block in blocks if isinstance(block, Rules) for rule in block.rules if rule.outline)
    assert [(depth, *re.findall(r"(\w+)\W+×(\d)", text)) for depth, text in rule.outline] == [
        (1, ("calm", "4")), (1, ("typhoon", "1")), (1, ("fair", "2")), (2,), (2,),
    ]  # fmt: skip
    [cards] = (block.cards for block in blocks if isinstance(block, CutOuts))
    assert [card.name for card in cards] == [*["calm"] * 4, "typhoon", "fair", "fair"]
    assert cards[4].text in ("“Stay in.” The leader loses 1 turn.", "「Stay in.」領先者暫停 1 個回合。")
