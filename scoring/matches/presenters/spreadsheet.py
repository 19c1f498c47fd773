"""The score sheet as rows of cells. A change of players starts a new row of headings."""

from collections.abc import Iterable
from datetime import datetime, time, tzinfo

from django.utils.translation import gettext as _

from scoring.matches.presenters.board import Board
from scoring.web.downloads import Cell


def spreadsheet_rows(board: Board, zone: tzinfo) -> list[list[Cell]]:
    record = board.book.record
    columns = 2 * max(len(part.book.sides) for part in board.sheet)

    def row(first: list[Cell], figures: Iterable[Cell], note: str, last: Cell) -> list[Cell]:
        cells = list(figures)
        return [*first, *cells, *[None] * (columns - len(cells)), note or None, last]

    def totals_row(totals: Iterable[Cell], note: str, at: Cell = None) -> list[Cell]:
        return row([None, None], (cell for total in totals for cell in (None, total)), note, at)

    def local(at: datetime | None) -> datetime | None:
        if record.date:
            return datetime.combine(record.date, time())
        return at and at.astimezone(zone).replace(tzinfo=None, microsecond=0)

    rows = []
    for part in board.sheet:
        names = []
        for side in part.book.sides:
            names += [side.name, _("%(side)s: total") % {"side": side.name}]
        rows.append(
            row([_("Deal"), _("Dealer")], names, _("Note"), _("Time (%(zone)s)") % {"zone": zone})
        )
        if part.change:
            rows.append(totals_row(part.start_totals, part.change))
        elif part.book.record.start_totals:
            rows.append(totals_row(part.start_totals, _("Starting totals"), local(record.started)))
        for deal in part.rows():
            figures = (number for cell in deal.cells for number in (cell.points, cell.total))
            note = deal.mark or part.adjustments(deal) if deal.counted else _("not counted")
            rows.append(row([deal.number, deal.dealer], figures, note, local(deal.at)))
    if board.overruling:
        latecomers = board.overruling.latecomers()
        late = [f"{one.name} {one.total}" for one in latecomers if one.total is not None]
        note = ". ".join([_("Result") + f": {board.headline}", *late])
        rows.append(totals_row(board.overruling.totals, note))
    elif board.was_stopped:
        rows.append(totals_row(board.book.score.totals, f"{board.headline}. {board.ending()}"))
    elif board.book.is_put_away:
        rows.append(totals_row(board.book.score.totals, _("Put away")))
    return rows
