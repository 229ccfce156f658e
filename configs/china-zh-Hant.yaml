# 《桌遊識中國》：原版規則與補充規則的比較，報告以繁體中文寫成。
title: 補充規則能讓《桌遊識中國》在一節課內玩完嗎？
game: china
language: zh-Hant
games: 100000          # 每個版本、每種人數各模擬這麼多局
players: [4, 8]

variants:              # 第一個版本是基準
  原版規則: {preset: original}
  補充規則: {preset: house}
  補充規則，玩到最後一人: {preset: house, finish: all}

goals:
  finished_within_30: {min: 0.9}    # 九成的局在 30 分鐘內完成
classroom: {tables: 5, minutes: 40, set_up: 8}
