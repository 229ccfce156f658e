"""Random house rules, drawn from what each game declares."""

from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.vocabulary import NEIGHBOURS, SEVERAL, WHO
from balance.kit.house import Detail, Offer, Value

KINDS = ["any", "location", "action", "transport", "food", "blocker"]


def any_formula(game, point, random, depth=2, each=False):
    def inner():
        return any_formula(game, point, random, depth - 1, each)

    def named(facts):
        fact = random.choice([fact for fact in facts if not fact.name.startswith(" ") and fact.is_called])
        if fact.argument:
            return f'{fact.name}("{random.choice(KINDS)}")'
        if fact.takes:
            given = random.choice(["port", '"macau"', "home", "province.rail"]) if fact.counts else "home, province"
            return f"{fact.name}({given})"
        if fact.name == "transport":
            return "(0 + (transport = 'bus'))"
        return f"{fact.name}.port" if fact.things else fact.name

    if getattr(point, "impersonal", False):
        return f"{random.choice(['AND', 'OR'])}({named(point.knows)}, {named(point.knows)})"
    if getattr(point, "of_table", False):
        leaves = ["round", "pot", "DIE(3)", "MAX(everyone.stamps)", "COUNT(everyone.seat > 2)"]
        return random.choice(leaves + ["rival.seat"] * point.rival + ["each.stamps"] * each)
    is_inner = getattr(point, "inner", False)
    facts = [fact for fact in facts_of(game) if not isinstance(fact, Detail) and not (fact.reads_values and is_inner)]
    leaves = [f"(0 + {random.randint(-1, 4)})", random.randint(1, 2), "stamps", named([*facts, *point.knows * 3])]
    leaves += [f"MAX(rivals.{named(facts)})", "DIE(3)", "(0 + CHANCE(70%))"]
    leaves += ["pot", f"COUNT(everyone.{named(facts)} > 1)", f"{random.choice([*NEIGHBOURS])}.{named(facts)}"]
    leaves += [f"rival.{named(facts)}"] * point.rival + [f"each.{named(facts)}"] * each
    leaves += [point.name] * 2 * (isinstance(point, Value) and not point.things)
    if depth == 0 or random.random() < 0.4:
        return str(random.choice(leaves))
    shapes = [
        "({} + {})",
        "(0 + {} - {})",
        "({} * {})",
        "({} / (1 + ABS({})))",
        "(0 + ({} > {}))",
        "(0 + ({} <> {}))",
        "(0 + OR({} > 0, {} > 1))",
    ]
    shapes += ["IF({} > 0, {}, {})", "MIN({}, {})", "MOD({}, 3)", "ROUND({} / 3)", "(0 + NOT({} > 0))"]
    return random.choice(shapes).format(inner(), inner(), inner())


def any_step(game, point, random):
    effect = random.choice([*game.hooks.effects, *effects_of(game)])
    while effect.name == "cancel" and not getattr(point, "can_be_cancelled", False):
        effect = random.choice(effects_of(game))
    of_table = getattr(point, "of_table", False)
    owned = "{}" if of_table else "({} + 0 * me.seat)"  # a formula about others must name whose facts it reads
    amount, until = (owned.format(any_formula(game, point, random, each=not of_table)) for _ in range(2))
    if effect.name in ("win", "end_game"):
        amount = f"AND({amount} > 0, CHANCE(10%))"
    elif effect.is_switch:
        amount = f"{amount} > 0"
    else:
        amount = f"MIN({amount}, 5)"
    step = {effect.name: random.choice(["any", "RANDOM_PROVINCE()"]) if effect.things else amount}
    if random.random() < 0.15:
        step = {"stamps": amount}
    elif random.random() < 0.05:
        return {"pot": f"MIN({any_formula(game, point, random)}, 9)"}
    elif effect.kinds and random.random() < 0.4:
        step["of"] = random.choice(KINDS)
    elif effect.name == "end_game" and random.random() < 0.5:
        step = {"end_game": "after_round"}
    players = [name for name in WHO.spellings if point.rival or name != "rival"]
    who = random.choice(players := ["everyone", "leader", "last", "random"] if of_table else players)
    if effect.with_rival and effect.name in step:
        step |= {"from": who, "to": random.choice([to for to in players if not {who, to} <= {*SEVERAL}])}
    elif not (effect.of_table and effect.name in step):
        step |= {"who": who}
    if step.get("who", "me") != "me" and random.random() < 0.3:
        step["where"] = f"{owned.format(any_formula(game, point, random, each=True))} > 1"
    return step | ({"until": f"OR({until} > 0, CHANCE(50%))"} if random.random() < 0.1 else {})


def any_steps(game, point, random, depth=2):
    return [
        any_block(game, point, random, depth - 1) if depth and random.random() < 0.2 else any_step(game, point, random)
        for _ in range(random.randint(1, 1 + depth))
    ]


def any_block(game, point, random, depth):
    def steps():
        return any_steps(game, point, random, depth)

    def test():
        return f"{any_formula(game, point, random)} > 1"

    extras = {"if": test(), "repeat": "DIE(2)", "otherwise": steps()}
    block = {key: value for key, value in extras.items() if random.random() < 0.4}
    if getattr(point, "of_table", False):
        return block | {"do": steps(), "who": random.choice(["everyone", "leader", "random"])}
    if random.random() < 0.3:
        block["who"] = random.choice([name for name in WHO.spellings if point.rival or name != "rival"])
    if random.random() < 0.5:
        return block | {"do": steps()}
    aimed = {"rival": "any", "amount": [1, 2], "do": [{"skip": "amount - 1", "who": "rival"}, *steps()]}
    return block | {"choose": {"this": {"if": test(), "do": steps()}, "that": aimed}}


def any_rule(game, random):
    point = random.choice(points_of(game))
    if isinstance(point, Value):
        formula = "RANDOM_PROVINCE()" if point.things else any_formula(game, point, random)
        formula = f"({formula}) / round" if point.fractional else formula
        formula += " > 0" * (point.yes_or_no and not point.impersonal)
        rule = {"set": {point.name: f"MIN({formula}, hand_size)" if point.name == "hand_size" else formula}}
    else:
        rule = {"card": 20} if point is game.hooks.cards else {"when": point.name}
        if game.hooks.holds_card and not (isinstance(point, Offer) or point.of_table) and random.random() < 0.3:
            rule["card"] = 20
        rule["do"] = any_steps(game, point, random)
        if getattr(point, "can_be_cancelled", False) and random.random() < 0.5:
            rule["do"].append("cancel")
        if getattr(point, "of_table", False):
            rule["limit"] = 20  # or it could make everyone lose every turn
        if random.random() < 0.15:
            rule["events"] = {"calm": 2, "storm": {"do": rule.pop("do")}}
    extras = {"if": any_formula(game, point, random) + " > 0" * (not getattr(point, "impersonal", False))}
    limit = random.choice(
        [2, {"per_round": 1, "table": 20}, {"per_turn": 1, "per_game": 20}, {"table": 3, "per_game": 2}]
    )
    extras |= {} if getattr(point, "steady", False) else {"limit": limit, "optional": True, "seconds": 1.5}
    extras.pop("optional" if getattr(point, "of_table", False) else "", None)
    return rule | {key: value for key, value in extras.items() if random.random() < 0.3}


def any_rules(game, random):
    return {"stamps": {"counters": {"stamps": 1}, "table_counters": {"pot": 0}}} | {
        f"r{at}": any_rule(game, random) for at in range(random.randint(1, 8))
    }
