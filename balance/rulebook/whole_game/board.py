"""How a piece goes along the board, and what its squares do."""

from collections.abc import Iterator, Sequence

from balance.house_rules.formula import Call
from balance.i18n import N_, _, bracketed, listed, ngettext, sentences
from balance.kit.board import Square
from balance.kit.rulebook import Line
from balance.kit.square_tables import SquaresRead
from balance.rulebook.squares import numbered
from balance.rulebook.whole_game.telling import Played, in_runs
from balance.yaml_games.board import is_a_track
from balance.yaml_games.outline import BOUNCE, DO, ROUND, STAY, STOP, BoardSpec

_PAST_THE_END = {
    STOP: N_("A piece that would pass {end} stops there."),
    STAY: N_("A piece that would pass {end} does not move at all."),
    BOUNCE: N_("A piece that would pass {end} bounces back by the steps that are left."),
    ROUND: N_("The track goes round: after {end} comes square {first}."),
}


def _called(square: Square) -> str:
    return bracketed(numbered(square.number), square.name) if square.name else numbered(square.number)


def past_the_end(board: BoardSpec, squares: Sequence[Square]) -> str:
    ends = [square.number for square in squares if not square.links] or [board.last]
    end = numbered(ends[0]) if not ends[1:] else _("any of the squares {all}", all=in_runs(ends))
    return _(_PAST_THE_END[board.past_the_end], end=end, first=board.first)


def start(played: Played, board: BoardSpec) -> Line:
    square = board.read(played.options).squares[played.options["start.square"] - board.first]
    return Line(_("Every piece starts on {square}.", square=_called(square)))


def board_rules(played: Played, board: BoardSpec) -> Iterator[Line]:
    read, written = board.read(played.options), played.written
    ends = [past_the_end(board, read.squares)]
    if board.past_the_end != ROUND and _may_go_back(played):
        ends.append(_("None goes back past square {first}.", first=board.first))
    yield Line(sentences(ends))
    yield from _links(board, read.squares)
    if written.each_lap:
        lead = N_("whenever a player goes forward to or past square {first}, or is sent to a lower square")
        yield played.does(written.each_lap, lead=_(lead, first=board.first))
    yield from _squares(played, read)
    yield from _jumps(played, read)
    if written.each_landing:
        yield played.does(written.each_landing, lead=_("wherever a player lands, once the square has acted"))


def _may_go_back(played: Played) -> bool:
    types, trees = played.teller().types, (step.amount.formula.tree for step in played.uses("move"))
    return any(isinstance(tree, Call) if (by := types.constant(tree)) is None else by < 0 for tree in trees)


def _links(board: BoardSpec, squares: Sequence[Square]) -> Iterator[Line]:
    for at, square in enumerate(() if is_a_track(squares, board) else squares):
        ways = listed(_called(squares[link]) for link in square.links)
        if square.links[1:]:
            yield Line(_("From {square}, he chooses his way: {ways}.", square=_called(square), ways=ways))
        elif square.links and square.links[0] != (at + 1 if board.past_the_end != ROUND else (at + 1) % len(squares)):
            yield Line(_("After {square} comes {next}.", square=_called(square), next=ways))


def _label(name: str, numbers: Sequence[int]) -> str:
    label = ngettext("Square {numbers}", "Squares {numbers}", len(numbers), numbers=in_runs(numbers))
    return bracketed(label, name) if name else label


def _squares(played: Played, read: SquaresRead) -> Iterator[Line]:
    """Alike ones share a line, and so do all that have only a name."""
    alike: dict[tuple[str, str, str], list[int]] = {}
    for at, (square, row) in enumerate(zip(*read, strict=True)):
        if row:
            columns = listed(f"{title} {cell}" for title, cell in row.others.items() if cell not in ("", "0"))
            alike.setdefault((square.name, columns, row.cells.get(DO, "")), []).append(at)
    only_named = []
    for (name, columns, cell), places in alike.items():
        numbers = [read.squares[at].number for at in places]
        if columns or cell:
            line = played.does(played.cells.of_row(read.rows[places[0]])) if cell else Line("")
            text = sentences(filter(None, [columns and _("{clause}.", clause=columns), line.text]))
            yield line._replace(text=text, label=_label(name, numbers))
        elif name:
            only_named.append(bracketed(name, in_runs(numbers)))
    if only_named:
        yield Line(_("These squares have a name: {names}.", names=listed(only_named)))


def _jumps(played: Played, read: SquaresRead) -> Iterator[Line]:
    squares = read.squares
    jumps = [(each.number, squares[each.leads_to].number) for each in squares if each.leads_to is not None]
    for words, is_up in (
        (N_("A piece that lands on one of these squares goes forward: {jumps}."), True),
        (N_("A piece that lands on one of these squares goes back: {jumps}."), False),
    ):
        if own := [f"{one}\u00a0→\u00a0{other}" for one, other in jumps if (other > one) == is_up]:
            yield Line(_(words, jumps=listed(own)))
    if {other for _one, other in jumps} & acting(played):
        yield Line(_("The square that it reaches in this way does not act."))


def acting(played: Played) -> set[int]:
    """The numbers of the squares that do something."""
    if not (board := played.outline.board):
        return set()
    rows = zip(*board.read(played.options), strict=True)
    return {square.number for square, row in rows if square.leads_to is not None or (row and row.cells.get(DO))}


def idle_now(ours: Played, box: Played) -> Iterator[Line]:
    """A board from the box would mislead on these."""
    if numbers := sorted(acting(box) - acting(ours)):
        yield Line(_("Nothing happens here."), _label("", numbers))
