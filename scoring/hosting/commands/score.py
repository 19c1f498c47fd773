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
from referee.score.match_scores import MatchScore, score_at_start
from referee.score.matches import Record
from scoring.web.errors import write_faults
from scoring.wording import languages
from scoring.wording.endings import standing_sentence
from scoring.wording.faults import explain_with_place
from scoring.wording.names import side_name
from scoring.wording.options import describe_match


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
    lines = [describe_match(record.rules, record.max_deals), ""]
    for stint in record.stints():
        lines += [*_table(stint, score_match(stint)), ""]
    return "\n".join([*lines, standing_sentence(record, score)])


def _table(stint: Record, score: MatchScore) -> list[str]:
    rows = [["Deal", *map(side_name, stint.sides)]]
    if stint.start_totals or stint.earlier:
        rows.append(["Start", *map(str, score_at_start(stint).totals)])
    for index, entered in stint.own_deals():
        deal = score.deals[index]
        cells = [f"{p:+d} = {total}" for p, total in zip(deal.points, deal.totals, strict=True)]
        label = f"{index + 1} typed" if entered.points else str(index + 1)
        rows.append([label, *(cells if deal.counted else ["not counted"] * len(cells))])
    rows.append(["Total", *map(str, score.totals)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.rjust, row, widths)) for row in rows]
