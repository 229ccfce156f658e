"""《桌遊識中國》, published by 商務印書館, with the house rules of 方潤."""

from balance.games.china import (
    card_use,
    deck,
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
from balance.kit.game import About, Game, Policy, Review, Shortcuts
from balance.kit.jit import kernel
from balance.kit.words import N_, config_names

GAME = Game(
    name="china",
    title="《桌遊識中國》",
    players=range(2, 13),
    compiled=True,
    guarded=False,
    state=ChinaState,
    set_up=rules.set_up,
    to_move=rules.to_move,
    moves=legal.moves,
    apply=rules.apply,
    move_kinds=narration.MOVE_KINDS,
    kind_of=kernel(lambda game, move: action_of(move)),
    shortcuts=Shortcuts(has_choice=legal.has_choice, kinds_offered=legal.kinds_offered),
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
    squares=scene.squares,
    square=kernel(lambda game, seat: game.player[seat].position),
    hooks=hooks.HOOKS,
    chinese=deck.PRINTED_NAMES | config_names(__file__),
    options=options.OPTIONS,
    presets=options.PRESETS,
    resolve=settings.resolve,
    prepare=settings.prepare,
    cards=narration.kinds_of_card,
    uses_card=card_use.uses_card,
    rulebook=rulebook.rulebook,
    about=About(
        sources=N_(
            "The source is 方潤's article 《桌遊識中國》補充規則. O1 to O11 are its summary of the original rules, and H1 to H9 its house rules."
        ),
        assumptions=options.ASSUMPTIONS,
        components=narration.components,
        sheet_words=narration.sheet_words,
        beyond_box=settings.beyond_box,
        final_standing=scene.final_standing,
        named_settings=narration.named_settings,
    ),
    measures=metrics.MEASURES,
    measure=metrics.measure,
    review=Review(watch=tracing.watch, measures=tracing.REVIEWED, measure=tracing.review, squares=True),
    metrics=metrics.METRICS,
    figures=metrics.FIGURES,
    hand=tracing.hand,
    gauges=metrics.GAUGES,
    headline=("finished_within_30", "minutes_median", "minutes_p90", "unfinished_share", "final_hand_mean"),
    events=[narration.EVENTS[event] for event in Told],
    name_of=narration.name_of,
    picture=scene.picture,
    scene=scene.scene,
    backdrop=scene.backdrop,
)
