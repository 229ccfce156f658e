"""How often each kind of 95% interval holds the truth: the table of docs/metrics.md."""

from functools import partial

import numpy as np

from benchmarks import known_games as known

TRIALS, TRIALS_IF_SLOW = 2000, 500
SLOW = ("Chances", "Fitted pace")
FEW_AND_MANY = (5, 20, 1000)
# For each kind of interval its cases, each with the numbers of games at which it is tried.
KINDS = {
    "Shares": {
        "share": (partial(known.a_share, 0.3), FEW_AND_MANY),
        "rare share": (partial(known.a_share, 0.002), (100, 1000)),
    },
    "Means": {
        "skewed mean": (known.skewed_mean, (2, *FEW_AND_MANY)),
        "signed mean": (known.signed_mean, (10, 20)),
        "rare count": (partial(known.jackpots, 1, 0.002), (100, 1000, 3000)),
        "rare jackpot": (partial(known.jackpots, 50, 0.004), (1000, 3000)),
        "count in slices": (known.count_in_slices, (100, 1000)),
    },
    "Ratios": {
        "ratio": (partial(known.ratio_of_counts, 0.2), FEW_AND_MANY),
        "rare ratio": (partial(known.ratio_of_counts, 0.001), (20, 1000)),
    },
    "Quantiles": {
        "median": (partial(known.a_quantile, 0.5), FEW_AND_MANY),
        "censored median": (known.censored_median, FEW_AND_MANY),
    },
    "Differences": {
        "paired shares": (partial(known.paired_shares, 0.35, 0.3), FEW_AND_MANY),
        "paired rare shares": (partial(known.paired_shares, 0.003, 0), (1000, 2000)),
        "unpaired shares": (partial(known.unpaired_shares, 0.6, 0.3), (1, 2, *FEW_AND_MANY)),
        "unpaired rare shares": (partial(known.unpaired_shares, 0.004, 0.001), (1000,)),
        "paired means": (partial(known.paired_means, 0.004), (20, 1000)),
        "unpaired means": (known.unpaired_means, FEW_AND_MANY),
        "two medians": (partial(known.two_quantiles, 0.5), (20, 1000)),
        "two ninth deciles": (partial(known.two_quantiles, 0.9), (50, 1000)),
        "two medians on an edge": (known.two_medians_on_an_edge, (1000,)),
        "two gaps": (known.two_gaps, FEW_AND_MANY),
    },
    "Seat gap": {
        "no gap": (partial(known.gap, [0.25] * 4), FEW_AND_MANY),
        "no gap of two": (partial(known.gap, [0.5] * 2), (4, *FEW_AND_MANY)),
        "gap": (partial(known.gap, [0.35, 0.25, 0.25, 0.15]), FEW_AND_MANY),
        "nearly the whole gap": (partial(known.gap, [0.997, 0.003]), FEW_AND_MANY),
    },
    "Attribution": {
        "Shapley effect": (partial(known.shapley_effect, [0.2, 0.3, 0.25, 0.6]), (20, 1000)),
        "rare Shapley effect": (partial(known.shapley_effect, [0, 0.002, 0, 0.005]), (1000,)),
        "Shapley of a median": (known.shapley_of_a_median, (20, 1000)),
        "Shapley of a mean": (known.shapley_of_a_mean, (20, 1000)),
        "Shapley of a gap": (known.shapley_of_a_gap, (20, 1000)),
    },
    "Exploit": {
        "exploit": (partial(known.exploit_result, 0.4), (20, 1000)),
        "near-certain exploit": (partial(known.exploit_result, 0.997), (20, 1000)),
        "gain": (partial(known.exploit_gain, 0.1), (20, 1000)),
        "gain over the baseline": (known.exploit_gain_over_baseline, (20, 1000)),
    },
    "Skill": {
        "step of skill": (partial(known.skill_step, 0.4), FEW_AND_MANY),
        "small step of skill": (partial(known.skill_step, 0.02), (20, 1000)),
    },
    "Kappa, in skill and luck": {
        "kappa": (partial(known.agreement, 0.3, [0.25] * 4), FEW_AND_MANY),
        "kappa near 1": (partial(known.agreement, 0.995, [0.5] * 2), (20, 1000)),
        "kappa of a rare winner": (partial(known.agreement, 0.5, [0.995, 0.005]), (1000,)),
    },
    "Cards and restricted": {
        "worth of a card": (partial(known.change_in_wins, 0.3, 0.4, 0.1), (20, 1000)),
        "rare cost": (partial(known.change_in_wins, 1, 0, 0.003), (20, 1000)),
    },
    "Classroom": {
        "all five tables": (known.all_five_tables, FEW_AND_MANY),
        "last of five tables": (partial(known.a_quantile, 0.5 ** (1 / 5)), FEW_AND_MANY),
    },
    "Chances": {
        "leader loses": (partial(known.chances, "leader_loses", 5), (20, 1000)),
        "decided at": (partial(known.chances, "decided_at", 0), (20, 1000)),
    },
    "Fitted pace": {
        "pace": (known.fitted_pace, (3, 10)),
    },
}


def coverage(case, games, trials):
    random = np.random.default_rng(1)
    found = (case(random, games) for _ in range(trials))
    return np.mean([estimate.low - 1e-12 <= truth <= estimate.high + 1e-12 for estimate, truth in found])


def table():
    print("\n| Interval | Cases | Lowest coverage | Where |\n|---|---|---|---|")
    for kind, cases in KINDS.items():
        trials = TRIALS_IF_SLOW if kind in SLOW else TRIALS
        found = [
            (coverage(case, games, trials), name, games) for name, (case, sizes) in cases.items() for games in sizes
        ]
        lowest, name, games = min(found)
        print(f"| {kind} | {len(found)} | {lowest:.1%} | {name}, {games:,} games |", flush=True)
