"""Score a match record."""

import argparse
import json
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError

from referee import Refused, read_record, score_match, write_score
from referee.formats.reading import parse_json
from referee.score.match_scores import MatchScore
from referee.score.matches import Record
from scoring.web.errors import write_faults
from scoring.wording import languages
from scoring.wording.endings import standing_sentence
from scoring.wording.faults import explain_with_place
from scoring.wording.games import game_name
from scoring.wording.names import side_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a JSON record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print what the API would reply")


def run(arguments: argparse.Namespace) -> None:
    if not settings.configured:  # words are all that is needed: no data folder, no database
        settings.configure(LANGUAGE_CODE=languages.LANGUAGE_CODE)
        django.setup()
    try:
        record = read_record(parse_json(_content(arguments.file)))
    except Refused as refused:
        if arguments.json:
            print(json.dumps(write_faults(*refused.faults)))
        raise CommandError("\n".join(map(explain_with_place, refused.faults))) from refused
    score = score_match(record)
    print(json.dumps(write_score(score)) if arguments.json else _sheet(record, score))


def _content(file: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error


def _sheet(record: Record, score: MatchScore) -> str:
    rows = [["Deal", *map(side_name, record.sides)]]
    if record.start_totals:
        rows.append(["Start", *map(str, record.start_totals)])
    for number, deal in enumerate(score.deals, 1):
        cells = [f"{p:+d} = {total}" for p, total in zip(deal.points, deal.totals, strict=True)]
        label = f"{number} typed" if record.deals[number - 1].points else str(number)
        rows.append([label, *(cells if deal.counted else ["not counted"] * len(cells))])
    rows.append(["Total", *map(str, score.totals)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.rjust, row, widths)) for row in rows]
    title = f"{game_name(record.rules.game)} to {score.target}"
    return "\n".join([title, "", *lines, "", standing_sentence(record, score)])
