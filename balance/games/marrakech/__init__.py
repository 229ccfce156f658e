"""Marrakech, by Dominique Ehrhard, with the card expansion Die 2 Teppiche."""

from balance.games.marrakech import (
    features,
    hooks,
    legal,
    metrics,
    narration,
    options,
    pieces,
    planner,
    policies,
    rulebook,
    rules,
    scene,
    settings,
)
from balance.games.marrakech.state import MarrakechState, Told
from balance.kit.game import About, Game, Policy, Review, Shortcuts
from balance.kit.words import N_, config_names

GAME = Game(
    name="marrakech",
    title=N_("Marrakech"),
    players=range(2, 5),
    compiled=True,
    guarded=False,
    state=MarrakechState,
    set_up=rules.set_up,
    moves=legal.moves,
    apply=rules.apply,
    move_kinds=legal.MOVE_KINDS,
    kind_of=legal.kind_of,
    shortcuts=Shortcuts(has_choice=legal.has_choice, kinds_offered=legal.kinds_offered),
    winners=rules.winners,
    redeal=pieces.redeal,
    standing=rules.standing,
    features=features.features,
    policies=(
        Policy("random", policies.choose_random, N_("Picks any move, rug position and facing.")),
        Policy(
            "greedy", policies.choose_greedy, N_("Takes the least toll now, and covers rivals' cells where it can.")
        ),
        Policy(
            "pile_on", planner.choose_pile_on, N_("Covers the weakest rival's rugs, and leaves the leader's alone.")
        ),
        Policy(
            "planner",
            planner.choose_planner,
            N_("Builds regions where Assam is likely to land, breaks up the leader's, and saves good cards."),
        ),
    ),
    rules_version=2,
    squares=scene.squares,
    square=scene.square,
    hooks=hooks.HOOKS,
    chinese=config_names(__file__),
    options=options.OPTIONS,
    presets=options.PRESETS,
    resolve=settings.resolve,
    prepare=settings.prepare,
    cards=settings.kinds_of_card,
    uses_card=legal.uses_card,
    rulebook=rulebook.rulebook,
    about=About(
        sources=N_(
            "The sources are a Chinese review of the game and its expansion, Board Game Arena, and an assignment of the Australian National University (ANU)."
        ),
        assumptions=options.ASSUMPTIONS,
        final_standing=narration.final_standing,
        starter=("dice", "grey"),
        answer=N_("Tolls come to {toll_mean} coins a game, and {toll_free_share} of games have none."),
        components=settings.components,
        sheet_words=settings.sheet_words,
        beyond_box=settings.beyond_box,
        caveat=settings.caveat,
    ),
    measures=metrics.MEASURES,
    measure=metrics.measure,
    review=Review(watch=metrics.watch, measures=metrics.REVIEWED, measure=metrics.review, squares=True),
    metrics=metrics.METRICS,
    figures=metrics.FIGURES,
    gauges=metrics.GAUGES,
    payments=("paid", "paid_bank", "handed"),
    headline=("toll_mean", "toll_free_share", "seat_gap", "margin_mean", "minutes_median"),
    events=[narration.EVENTS[event] for event in Told],
    name_of=narration.name_of,
    picture=narration.picture,
    scene=scene.scene,
    backdrop=scene.backdrop,
)
