"""《桌遊識中國》, published by 商務印書館, with the house rules of 方潤."""

from balance.games.china import (
    card_use,
    chinese,
    features,
    hidden,
    hooks,
    legal,
    metrics,
    narration,
    obeying,
    options,
    rulebook,
    rules,
    scene,
    settings,
    tracing,
)
from balance.games.china.packing import action_of
from balance.games.china.state import ChinaState, Told
from balance.kit.game import Game, Policy
from balance.kit.jit import kernel
from balance.kit.words import N_

GAME = Game(
    name="china",
    title="《桌遊識中國》",
    sources=N_(
        "The source is 方潤's article 《桌遊識中國》補充規則. O1 to O11 are its summary of the original rules, and H1 to H9 its house rules."
    ),
    players=range(2, 13),
    compiled=True,
    guarded=False,
    state=ChinaState,
    set_up=rules.set_up,
    to_move=rules.to_move,
    moves=legal.moves,
    has_choice=legal.has_choice,
    apply=rules.apply,
    move_kinds=narration.MOVE_KINDS,
    kind_of=kernel(lambda game, move: action_of(move)),
    kinds_offered=legal.kinds_offered,
    winners=rules.winners,
    redeal=hidden.redeal,
    standing=rules.standing,
    features=features.features,
    policies=(
        Policy("random", obeying.choose_random, N_("Picks any of its options, and never draws by choice.")),
        Policy(
            "greedy",
            obeying.choose_greedy,
            N_("Sheds the most cards now, and heads for the nearest card that it holds."),
        ),
        Policy("planner", obeying.choose_planner, N_("Plans a route for its whole hand, and saves cards for it.")),
    ),
    hooks=hooks.HOOKS,
    chinese=chinese.NAMES,
    options=options.OPTIONS,
    presets=options.PRESETS,
    assumptions=options.ASSUMPTIONS,
    resolve=settings.resolve,
    prepare=settings.prepare,
    components=narration.components,
    cards=narration.kinds_of_card,
    uses_card=card_use.uses_card,
    rulebook=rulebook.rulebook,
    sheet_words=narration.sheet_words,
    beyond_box=settings.beyond_box,
    measures=metrics.MEASURES,
    measure=metrics.measure,
    watch=tracing.watch,
    reviewed=tracing.REVIEWED,
    review=tracing.review,
    metrics=metrics.METRICS,
    figures=metrics.FIGURES,
    headline=("finished_within_30", "minutes_median", "minutes_p90", "unfinished_share", "final_hand_mean"),
    events=[narration.EVENTS[event] for event in Told],
    name_of=narration.name_of,
    picture=narration.picture,
    scene=scene.scene,
    backdrop=scene.backdrop,
    named_settings=narration.named_settings,
)
