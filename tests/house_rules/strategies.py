"""Random house rules, drawn from what each game declares."""

from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.vocabulary import SEVERAL, WHO
from balance.kit.house import Detail, Value


def any_formula(game, point, random, depth=2, each=False):
    def inner():
        return any_formula(game, point, random, depth - 1, each)

    def named(facts):
        fact = random.choice(
            [fact for fact in facts if not fact.name.startswith(" ") and fact.is_called and not fact.takes]
        )
        if fact.argument:
            return f'{fact.name}("{random.choice(["any", "location", "action", "transport", "food"])}")'
        if fact.name == "transport":
            return "(0 + (transport = 'bus'))"
        return f"{fact.name}.port" if fact.things else fact.name

    if getattr(point, "impersonal", False):
        return f"{random.choice(['AND', 'OR'])}({named(point.knows)}, {named(point.knows)})"
    if getattr(point, "of_table", False):
        return random.choice(["round", "DIE(3)", "MAX(everyone.stamps)", "COUNT(everyone.seat > 2)"])
    is_inner = getattr(point, "inner", False)
    facts = [fact for fact in facts_of(game) if not isinstance(fact, Detail) and not (fact.reads_values and is_inner)]
    leaves = [f"(0 + {random.randint(-1, 4)})", random.randint(1, 2), "stamps", named([*facts, *point.knows * 3])]
    leaves += [f"MAX(rivals.{named(facts)})", "DIE(3)", "(0 + CHANCE(70%))"]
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
    amount, until = (any_formula(game, point, random, each=not of_table) for _ in range(2))
    if effect.name in ("win", "end_game"):
        amount = f"AND({amount} > 0, CHANCE(10%))"
    elif effect.is_switch:
        amount = f"{amount} > 0"
    else:
        amount = f"MIN({amount}, 5)"
    step = {effect.name: random.choice(["any", "RANDOM_PROVINCE()"]) if effect.things else amount}
    if random.random() < 0.15:
        step = {"stamps": amount}
    players = [name for name in WHO.spellings if point.rival or name != "rival"]
    who = random.choice(players := ["everyone", "leader", "last", "random"] if of_table else players)
    if effect.with_rival and effect.name in step:
        step |= {"from": who, "to": random.choice([to for to in players if not {who, to} <= {*SEVERAL}])}
    elif not (effect.of_table and effect.name in step):
        step |= {"who": who}
    return step | ({"until": f"OR({until} > 0, CHANCE(50%))"} if random.random() < 0.1 else {})


def any_rule(game, random):
    point = random.choice(points_of(game))
    if isinstance(point, Value):
        formula = "RANDOM_PROVINCE()" if point.things else any_formula(game, point, random)
        formula += " > 0" * (point.yes_or_no and not point.impersonal)
        rule = {"set": {point.name: f"MIN({formula}, hand_size)" if point.name == "hand_size" else formula}}
    else:
        rule = {"card": 20} if point is game.hooks.cards else {"when": point.name}
        rule["do"] = [any_step(game, point, random) for _ in range(random.randint(1, 3))]
    extras = {"if": any_formula(game, point, random) + " > 0" * (not getattr(point, "impersonal", False))}
    extras |= {} if getattr(point, "steady", False) else {"limit": 2, "optional": True, "seconds": 1.5}
    extras.pop("optional" if getattr(point, "of_table", False) else "", None)
    return rule | {key: value for key, value in extras.items() if random.random() < 0.3}


def any_rules(game, random):
    return {"stamps": {"counters": {"stamps": 1}}} | {
        f"r{at}": any_rule(game, random) for at in range(random.randint(1, 8))
    }
