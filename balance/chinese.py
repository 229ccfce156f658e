"""The Chinese names of the words in a config. A game names its own in `Game.chinese`.

A word is understood among the names that may stand in its place, so two English names may share one in Chinese.
Spaces separate spellings, and the first is the one that is written. N and M stand for a number.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

KEYS = {
    "title": "標題",
    "game": "遊戲",
    "games": "局數",
    "precision": "精確度",
    "max_games": "局數上限",
    "language": "語言",
    "seed": "種子",
    "players": "人數",
    "policy": "策略",
    "seats": "座位",
    "horizon": "模擬時限",
    "training": "訓練量",
    "house_rules": "家規",
    "rules_file": "規則檔",
    "every_variant": "所有版本",
    "variants": "版本",
    "baseline": "基準",
    "goals": "目標",
    "min": "至少 下限",
    "max": "至多 上限",
    "name": "名稱",
    "mistake_rate": "失誤率",
    "budget": "推演次數",
    "attribution": "歸因",
    "from": "從",
    "to": "到",
    "metric": "指標",
    "groups": "分組",
    "sweeps": "掃描",
    "variant": "版本",
    "vary": "變動",
    "sensitivity": "敏感度",
    "worlds": "假想世界數",
    "tune": "調整",
    "most_changes": "最多改動",
    "maximise": "最大化",
    "minimise": "最小化",
    "skill": "技巧",
    "policies": "策略",
    "exploit": "鑽漏洞",
    "cards": "卡牌",
    "restricted": "限制",
    "luck": "運氣",
    "chances": "勝率走勢",
    "classroom": "課堂",
    "tables": "桌數",
    "minutes": "分鐘",
    "set_up": "準備時間",
    "playtests": "試玩紀錄 試玩記錄",
    "file": "檔案",
    "columns": "欄位",
    "apply": "套用",
}
OPTIONS = {
    "preset": "預設規則",
    "standard": "標準規則",
    "pace_scale": "整體節奏",
    "teams": "分隊",
    "time_limit": "時限",
    "count": "張數",
    "seat_N": "座位N",
    "none": "無",
    "auto": "自動",
}
POLICIES = {
    "random": "隨機型 隨機",
    "greedy": "貪心型 貪心",
    "planner": "謀劃型 謀劃",
    "search": "搜尋型 搜尋",
    "learned": "自學型 自學",
}
METRICS = {
    "turns_median": "回合中位數",
    "minutes_median": "時間中位數",
    "minutes_p90": "九成完成所需時間",
    "finished_within_M": "M分鐘內完成",
    "over_within_M": "M分鐘內結束",
    "unfinished_share": "仍未結束",
    "time_limit_share": "因時限結束",
    "turns_played_mean": "已玩回合數",
    "win_share_seat_N": "座位N勝率",
    "win_share_team_N": "第N隊勝率",
    "payoff_seat_N": "座位N收益",
    "seat_gap": "座位勝率差距",
    "no_winner_share": "沒有贏家",
    "shared_win_share": "共同獲勝",
    "table_win_share": "全桌獲勝",
    "lead_changes_mean": "領先易手次數",
    "comeback_share": "反敗為勝",
    "choice_turn_share": "有選擇的回合",
    "longest_wait_mean": "最長等候時間",
}
_COMMON = KEYS | OPTIONS | POLICIES | METRICS
_of_the_game: ContextVar[Mapping[str, str]] = ContextVar("names")


@contextmanager
def naming(own: Mapping[str, str]) -> Iterator[None]:
    """With a game's own names too. One that is given as itself, as a user's rule is, is never translated."""
    token = _of_the_game.set(own)
    try:
        yield
    finally:
        _of_the_game.reset(token)


def spellings(name: str) -> list[str]:
    """Of a name, or of the last part of a dotted one. There may be none."""
    own = _of_the_game.get({})
    group, _dot, last = name.rpartition(".")
    if own.get(first := name.partition(".")[0]) == first:
        return []
    if found := own.get(name) or own.get(last) or _COMMON.get(last):
        return found.split()
    if not group and (numbered := re.fullmatch(r"(.+_)(\d+)", name)):
        return [word.replace(letter, numbered[2]) for letter in "NM" for word in spellings(numbered[1] + letter)]
    return []


def chinese_name(name: str) -> str:
    parts = name.split(".")
    return ".".join([*spellings(".".join(parts[: at + 1])), part][0] for at, part in enumerate(parts))


def chinese_policy(seating: str) -> str:
    """Of a table as the CSV files name it, such as `greedy+search(budget=50)`, or of a list of those."""

    def seat(found: re.Match[str]) -> str:
        given = (each.partition("=") for each in (found[2] or "").split())
        words = {"true": "是", "false": "否"}
        details = "，".join(f"{chinese_name(name)} {words.get(value, value)}" for name, _is, value in given)
        return chinese_name(found[1]) + (f"〔{details}〕" if details else "") + ("＋" if found[3] else "")

    return re.sub(r"([\w-]+)(?:\((\w+=[^()]*)\))?(\+)?", seat, seating)
