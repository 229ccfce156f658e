"""What the report says of `attribution`."""

import math

import pandas as pd

from balance.i18n import _, listed, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.changes import option_label
from balance.report.chapter import Chapter, Mixes
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import drawn_tables, left_out
from balance.report.charts.style import BLACK, BLUE, CIRCLE, DIAMOND, GUIDE, ORANGE, Style
from balance.report.numbers import amount, estimate_cell, estimate_text, percent, with_interval
from balance.report.view import Seating, View
from balance.results.rows import Estimated, rows_of
from balance.studies.attribution.info import AtTable, AttributionInfo, EffectRow


def _by_size(rows: pd.DataFrame) -> list[EffectRow]:
    return sorted(rows_of(rows.rename(columns={"effect": "value"}), EffectRow), key=lambda row: -abs(row.value))


def _at(view: View, table: Seating) -> AtTable:
    return view.study("attribution", AttributionInfo).tables[view.tables.index(table)]


def _part(view: View, name: str) -> str:
    return _("“{name}”", name=option_label(view, name))


def _members(view: View, part: str) -> str:
    """Of a group of options."""
    options = view.study("attribution", AttributionInfo).parts[part]
    return "" if options == [part] else listed(option_label(view, each) for each in options)


def headline(view: View) -> list[str]:
    study, rows = view.study("attribution", AttributionInfo), _by_size(view.at("attribution", view.lead))
    metric, unit, top = study.metric, view.unit(study.metric), rows[0]
    if any(math.isnan(row.value) for row in rows):
        return [
            _(
                "“{metric}” cannot be split among the rules: under some of their combinations it is only a bound, since games go unfinished.",
                metric=view.label(metric),
            )
        ]
    at_lead = _at(view, view.lead)
    before, after = (estimate_text(each.estimated, unit) for each in (at_lead.start, at_lead.end))
    names = {"start": view.quoted(study.start), "end": view.quoted(study.to), "metric": view.label(metric)}
    if not any(row.low > 0 or row.high < 0 for row in rows):
        return [_("From {start} to {end}, no change has a clear effect on “{metric}”.", **names)]
    return [
        _(
            "From {start} to {end}, “{metric}” goes from {before} to {after}. The largest effect, {effect}, is that of {option}. Made alone, that change gives {alone}.",
            before=before,
            after=after,
            effect=with_interval(top, unit, change=True),
            option=_part(view, top.option),
            alone=amount(top.alone, unit, change=True),
            **names,
        )
    ]


def section(view: View) -> list[Block]:
    study = view.study("attribution", AttributionInfo)
    method = _(
        "Every combination of the changes was played, {games} games each. A change's effect is what it adds, averaged over every order in which the changes could be made (its Shapley value), so the effects add up to the whole difference. The text is for {table}.",
        games=f"{study.games:,}",
        table=str(view.lead),
    )
    blocks: list[Block] = [
        Heading(_("Which rule did it?")),
        Paragraph(sentences([*headline(view), *_other_tables(view)])),
        Paragraph(method, quiet=True),
    ]
    if ignored := _at(view, view.lead).ignored:
        text = _(
            "{options} cannot matter to {policy} players, who never use it. That says nothing of what it does for people.",
            options=listed(_part(view, name) for name in ignored),
            policy=view.lead.policy,
        )
        blocks.append(Paragraph(text))
    if view.results["attribution"]["effect"].notna().any():
        blocks += _split(
            view,
            "attribution",
            study.metric,
            _("What each change does to “{metric}”", metric=view.label(study.metric)),
            view.results["attribution"],
        )
    return [*blocks, *_second(view)]


def _other_tables(view: View) -> list[str]:
    tops = {table: _by_size(view.at("attribution", table))[0] for table in view.tables}
    if len(tops) == 1 or any(math.isnan(top.value) for top in tops.values()):
        return []
    others = [
        _("{value} with {table}", value=_part(view, top.option), table=str(table))
        for table, top in tops.items()
        if top.option != tops[view.lead].option
    ]
    return [
        _("At other tables another change leads: {changes}.", changes=listed(others))
        if others
        else _("The same change leads at every table.")
    ]


def _second(view: View) -> list[Block]:
    everywhere, blocks = view.results["attribution_second"], list[Block]()
    if at_ceiling := _at(view, view.lead).at_ceiling:
        text = _(
            "“{metric}” is at its ceiling or floor in {share} of the combinations, and there it cannot show what a further change does.",
            metric=view.label(view.study("attribution", AttributionInfo).metric),
            share=percent(at_ceiling),
        )
        blocks.append(Paragraph(text))
    if len(rows := view.at("attribution_second", view.lead)):
        top = _by_size(rows)[0]
        names = {"metric": view.label(top.metric), "given": _part(view, top.given)}
        title = (
            _("Once {given} is in: what each other change does to “{metric}”", **names)
            if top.given
            else _("What each change does to “{metric}”", **names)
        )
        text = _(
            "“{metric}” still moves. The changes below shift it by {total} in all, and {option} does the most: {effect}.",
            total=amount(rows["effect"].sum(), view.unit(top.metric), change=True),
            option=_part(view, top.option),
            effect=with_interval(top, view.unit(top.metric), change=True),
            **names,
        )
        alike = everywhere[(everywhere["metric"] == top.metric) & (everywhere["given"] == top.given)]
        blocks += [Paragraph(text), *_split(view, "attribution-second", top.metric, title, alike)]
    return blocks


def _split(view: View, name: str, metric: str, title: str, table: pd.DataFrame) -> list[Block]:
    unit, ignored = view.unit(metric), _at(view, view.lead).ignored
    by_table = {
        at: rows
        for at in drawn_tables(view)
        if len(rows := table[(table["players"] == at.players) & (table["policy"] == at.policy)])
    }
    lead = _by_size(by_table[view.lead])
    lines: list[list[Cell | str]] = [
        [
            Cell(option_label(view, row.option), _members(view, row.option)),
            Cell(_("cannot matter to this policy"), number=0)
            if row.option in ignored
            else estimate_cell(row, unit, change=True),
            *(estimate_cell(Estimated(number), unit, change=True) for number in (row.alone, row.without)),
        ]
        for row in lead
    ]
    header = [_("Change"), _("Effect"), _("If made alone"), _("Lost if left out")]
    return [
        Picture(name, _chart(view, name, title, unit, [row.option for row in lead], by_table)),
        Grid(header, lines),
    ]


def _chart(
    view: View, name: str, title: str, unit: str, order: list[str], by_table: dict[Seating, pd.DataFrame]
) -> Bars:
    names, study = [option_label(view, each) for each in order], view.study("attribution", AttributionInfo)
    effect, alone, without = Style(BLUE), Style(ORANGE, DIAMOND), Style(BLACK, CIRCLE, hollow=True)
    scale, panels = 100 if unit == "share" else 1, []
    for table, rows in by_table.items():
        shown = rows.set_index("option").loc[order, ["effect", "low", "high", "alone", "without"]].to_numpy() * scale
        entries = []
        for at, (value, low, high, if_alone, if_without) in enumerate(shown):
            entries += [
                Entry(at, effect, value, low, high, start=0),
                Entry(at, alone, if_alone),
                Entry(at, without, if_without),
            ]
        panels.append(BarPanel(str(table), names, entries, guides=[(0, GUIDE)]))
    axis = {"share": _("Change, in percentage points"), "minutes": _("Change, in minutes")}.get(unit, _("Difference"))
    return Bars(
        title,
        panels,
        x_label=axis,
        columns=2,
        legend=[(_("Effect"), effect), (_("If made alone"), alone), (_("Lost if left out"), without)],
        notes=[
            *left_out(view, f"{name.replace('-', '_')}.csv", tables=len(drawn_tables(view))),
            *view.caveats([study.start, study.to]),
        ],
    )


def _mixes(view: View) -> Mixes | None:
    study = view.study("attribution", AttributionInfo)
    kept = {
        table: at.combinations.stored() for table, at in zip(view.tables, study.tables, strict=True) if at.combinations
    }
    return Mixes(study.start, study.to, [option_label(view, each) for each in study.parts], kept) if kept else None


CHAPTER = Chapter(headline, section, mixes=_mixes)
