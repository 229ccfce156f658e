// Games already played, at another pace. An estimate is [value, low, high], with null for what is not known.

const WITHIN = /^(?:finished|over)_within_(\d+)$/;
const Z_OF_SIZES = [1.959963984540054, 2.2414, 2.394, 2.4977, 2.5758, 2.6383, 2.6901, 2.7344];

// As stats/estimate.py: Wilson's interval, widened to exact tails where there are few games on one side.
// Where the tables of several `sizes` count together, the risk is split among them.
function shareBounds(successes, trials, sizes = 1) {
  if (2 * successes > trials) return shareBounds(trials - successes, trials, sizes).map((end) => 1 - end).reverse();
  const z = Z_OF_SIZES[sizes - 1] ?? 3.2, tail = sizes > 1 ? 0.025 / sizes : 0.035, few = 100;
  const centre = (successes + (z * z) / 2) / (trials + z * z);
  const half = (z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4)) / (trials + z * z);
  if (successes > few) return [centre - half, centre + half];
  const shareAtWhich = (most, chance) => {
    let [low, high] = [0, 1];
    for (let halving = 0; halving < 60; halving++) {
      const share = (low + high) / 2;
      let term = (1 - share) ** trials, sum = term;
      for (let k = 1; k <= most; k++) sum += term *= ((trials - k + 1) / k) * (share / (1 - share));
      [low, high] = sum > chance ? [share, high] : [low, share];
    }
    return low;
  };
  const low = successes ? Math.min(centre - half, shareAtWhich(successes - 1, 1 - tail)) : 0;
  return [low, Math.max(centre + half, shareAtWhich(successes, tail))];
}

class Repaced {
  constructor(played, pace, { horizon, step, sizes }) {
    Object.assign(this, { played, pace, horizon, step, sizes });
    let sum = 0;
    this.soFar = played.ended.map((games) => (sum += games));
    this.games = sum + played.time_limit + played.unfinished;
    // A slower table meets the horizon sooner. At a faster one, nobody knows what the cut games would do next.
    this.ended = pace > 1 ? this.around(horizon)[1] : sum;
    this.unfinished = played.unfinished + sum - this.ended;
    this.followedFor = horizon * Math.min(1, pace);
    this.isBound = pace < 1 && played.unfinished > 0;
    // If these are only the first games: all of them, followed for less long.
    this.all = played.stopped && new Repaced(played.stopped.played, pace, { horizon: played.stopped.horizon, step, sizes });
  }

  // How many games had ended by then: at least, about, and at most. The three differ within a step.
  around(minutes) {
    const steps = Number((minutes / this.pace / this.step).toFixed(6));
    const [least, most] = [Math.floor(steps), Math.ceil(steps)].map((at) => this.soFar[Math.min(at, this.soFar.length - 1)] ?? 0);
    return [least, least + (most - least) * (steps % 1), most];
  }

  bars({ bars, width }) {
    const by = (bar) => (bar ? Math.min(this.ended, this.around(bar * width)[1]) : 0);
    const apart = { longer: this.ended - by(bars), time_limit: this.played.time_limit, unfinished: this.unfinished };
    return {
      shares: Array.from({ length: bars }, (_, bar) => (by(bar + 1) - by(bar)) / this.games),
      apart: Object.fromEntries(Object.entries(apart).map(([kind, games]) => [kind, games / this.games])),
    };
  }

  share(least, about, most, games = this.games) {
    const [low, high] = [shareBounds(Math.floor(least), games, this.sizes)[0], shareBounds(Math.ceil(most), games, this.sizes)[1]];
    return { estimate: [about === null ? null : about / games, low, high], isRough: about !== null && least !== most };
  }

  // The share that is over by then. The `limits` are the time limits that it may have, with null for none.
  overWithin(minutes, limits) {
    const inTime = limits.filter((limit) => limit !== null && limit <= minutes).length;
    if (inTime === limits.length) return this.share(this.games, this.games, this.games);
    const own = new Repaced({ ...this.played, estimates: {} }, this.pace, this).figure(`finished_within_${minutes}`);
    return inTime ? { estimate: [null, own.estimate[1], 1] } : own;
  }

  // From all the games if they settle it, or else `ofFirst` games.
  figure(metric) {
    const ofAll = this.all?.ownFigure(metric);
    if (ofAll && !ofAll.estimate.includes(null)) return ofAll;
    const own = this.ownFigure(metric), within = WITHIN.exec(metric);
    return own && { ...own, ...(this.all && within && this.pastTheStop(within[1])), ofFirst: Boolean(this.all) };
  }

  // All the games say how many end before they were stopped, and the first ones what part of the others then end in time.
  pastTheStop(minutes) {
    const stop = this.all.horizon * this.pace, [before] = this.around(stop), [ofAll] = this.all.around(stop);
    const [least, about, most] = this.endedWithin(minutes).map((games) => games && Math.max(0, games - before));
    const others = this.games - before, early = this.all.share(ofAll, ofAll, ofAll).estimate;
    const late = others ? this.share(least, about, most, others).estimate : [0, 0, 1];
    return { estimate: early.map((share, at) => (late[at] === null ? null : share + (1 - share) * late[at])) };
  }

  // At least, about, and at most. If that is past where games were cut off, the second is not known.
  endedWithin(minutes) {
    const [least, about, most] = this.around(minutes).map((games) => Math.min(games, this.ended));
    const isKnown = minutes <= this.followedFor || !this.unfinished;
    return isKnown ? [least, about, most] : [least, null, Math.min(this.games, most + this.unfinished)];
  }

  // Also whether it `isRough`, and whether it is `asCut`: as it was with the games cut off at the run's own pace.
  ownFigure(metric) {
    const stored = this.played.estimates[metric], within = WITHIN.exec(metric);
    const scaled = stored?.map((number) => number && number * this.pace);
    // Under a time limit the pace stays at 1, and only the run knows whether the limit came in time.
    if (metric.startsWith("over_") && !stored && this.played.time_limit) return null;
    if (within && (this.pace !== 1 || !stored)) return this.share(...this.endedWithin(within[1]));
    if (!stored) return null;
    if (metric === "unfinished_share" && this.isBound) return { estimate: [null, 0, stored[2]] };
    if (metric === "unfinished_share" && this.pace > 1) {
      // A game whose last turn crosses the horizon still counts as ended, so this may be a little high.
      const cut = this.around(this.horizon).map((games) => this.games - games).reverse();
      return { ...this.share(...cut), isRough: this.unfinished > this.played.unfinished };
    }
    if (metric === "minutes_median" || metric === "minutes_p90") {
      const [value, low, high] = scaled.map((minutes) => (this.pace > 1 && minutes > this.horizon ? null : minutes));
      return { estimate: [value, low ?? this.horizon, high] };
    }
    const allowsForCuts = within || metric === "unfinished_share" || metric === "time_limit_share";
    const asCut = !allowsForCuts && this.unfinished + this.played.time_limit > 0;
    return { estimate: metric === "longest_wait_mean" ? scaled : stored, asCut };
  }
}

// As stats/classroom.py. Each of the `classes` lists the figure of one table, and the number of such tables.
function allOver(classes) {
  const ones = classes.flat().map(([one]) => one);
  const worst = (at) => Math.min(...classes.map((mix) => mix.reduce((chance, [one, count]) => chance * one.estimate[at] ** count, 1)));
  const estimate = [0, 1, 2].map((at) => (ones.some((one) => one.estimate[at] === null) ? null : worst(at)));
  return { estimate, isRough: ones.some((one) => one.isRough), ofFirst: ones.some((one) => one.ofFirst) };
}

// As Goal.verdict.
function verdictOn([value, low, high], [least, most]) {
  [low, high, least, most] = [low ?? -Infinity, high ?? Infinity, least ?? -Infinity, most ?? Infinity];
  if (least <= low && high <= most) return "met";
  if (high < least || low > most || (value === null && low === most)) return "missed";
  return value === null ? "undecidable" : "too_close";
}
