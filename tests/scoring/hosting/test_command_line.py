import io
import json
import re
import stat

import pytest

from referee import read_record, score_match
from referee.formats.tournaments import read_export
from referee.tournaments.draws import is_over
from scoring.hosting.commands import serve
from tests import marks
from tests.records import TEN_NIL, THREE_SEVEN, deal, pile, record
from tests.servers import run, serving


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(data_dir):
    with serving(data_dir, KASINO_DEBUG="1") as running:
        yield running


def test_score_prints_the_sheet_and_needs_no_data_folder(tmp_path):
    file = tmp_path / "match.json"
    file.write_text(json.dumps(record(deals=[TEN_NIL, TEN_NIL])))
    lines = run(tmp_path / "unused", "score", file).stdout.splitlines()
    assert lines[4].split() == ["2", "+10", "=", "20", "+0", "=", "0"]
    assert lines[-1] == "Aino wins. First to reach 16."
    assert not (tmp_path / "unused").exists()


def test_score_reads_standard_input_and_writes_json(tmp_path):
    result = run(tmp_path, "score", "-", "--json", stdin=json.dumps(record(deals=[THREE_SEVEN])))
    assert json.loads(result.stdout)["totals"] == [3, 7]


def test_score_names_what_is_wrong(tmp_path):
    result = run(tmp_path, "score", "-", stdin=json.dumps(record(deals=[deal(pile(60, 1), None)])))
    assert result.returncode == 1
    assert result.stderr == "Deal 1. That makes 60 cards, which is 8 too many.\n"
    assert run(tmp_path, "score", tmp_path / "absent").stderr.startswith("Cannot read ")


@marks.posix
def test_serve_has_debug_off_and_keeps_its_key_private(server, data_dir):
    status, page = server.request("GET", "/nowhere")
    assert (status, b"There is nothing at this address" in page) == (404, True)
    key = data_dir / "secret-key"
    assert len(key.read_text()) >= 50
    assert not key.stat().st_mode & stat.S_IROTH


def test_serve_refuses_a_port_that_is_in_use(server, data_dir):
    result = run(data_dir, "serve", "--port", server.port)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert f"Cannot listen on port {server.port}" in result.stderr


def test_the_qr_code_survives_a_pipe_without_block_characters(monkeypatch):
    monkeypatch.setattr(serve, "local_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr("sys.stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    serve.announce(8000, lan=True)
    pipe.flush()
    assert pipe.buffer.getvalue().count(b"\x1b[7m") > 100


def test_lan_announces_the_address_with_its_qr_code(monkeypatch, capsys):
    monkeypatch.setattr(serve, "local_addresses", lambda: ["192.0.2.7"])
    serve.announce(8000, lan=True)
    printed = capsys.readouterr().out
    assert "http://192.0.2.7:8000/" in printed
    assert printed.count("█") > 100


def test_links_finds_a_lost_match(server, data_dir):
    links = server.new_match(record(deals=[TEN_NIL]))
    printed = run(data_dir, "links").stdout
    assert "Kasino: Aino – Eero, 10–0" in printed
    assert {links["url"], links["watch_url"]} <= set(re.findall(r"http\S+", printed))


@pytest.mark.slow
def test_demo_plays_a_whole_tournament_and_links_finds_it(server, data_dir, tmp_path):
    arguments = ["demo", "--game", "kasino", "--entrants", 7, "--rounds", 3, "--seed", 5]
    first = run(data_dir, *arguments, "--export", tmp_path / "one.json")
    run(data_dir, *arguments, "--export", tmp_path / "two.json")
    one, two = (json.loads((tmp_path / name).read_text()) for name in ("one.json", "two.json"))
    assert (one["rounds"], one["standings"]) == (two["rounds"], two["standings"])
    assert sum(line["wins"] for line in one["standings"]) == 3 * 4
    for table in (table for round_ in one["rounds"] for table in round_["tables"]):
        assert table["entrants"][score_match(read_record(table["match"])).winner] == table["winner"]
    assert "Round 3: 100%" in first.stderr
    organiser, _ = re.findall(r"http\S+", first.stdout)
    assert b"The tournament is over" in server.request("GET", organiser.removeprefix(server.url))[1]
    assert organiser in run(data_dir, "links").stdout


@pytest.mark.parametrize(("system", "size"), [("knockout", 2), ("round-robin", 3), ("swiss", 4)])
@pytest.mark.slow
def test_demo_plays_every_system(data_dir, tmp_path, system, size):
    arguments = ["--format", system, "--table-size", size, "--entrants", 6, "--game", "kasino"]
    assert run(data_dir, "demo", *arguments, "--export", tmp_path / "out.json").returncode == 0
    assert is_over(read_export(json.loads((tmp_path / "out.json").read_text())).tournament)


@pytest.mark.slow
def test_demo_plays_drawn_partners_and_groups_with_a_best_of_three(data_dir, tmp_path):
    def played(*arguments):
        file = tmp_path / "out.json"
        done = run(
            data_dir, "demo", "--game", "kasino", "--entrants", 6, "--export", file, *arguments
        )
        assert done.returncode == 0, done.stderr
        export = json.loads(file.read_text())
        assert is_over(read_export(export).tournament)
        return export["rounds"][-1]["tables"][0]

    table = played("--drawn-partners", "--rounds", 2)
    assert table["entrants"][score_match(read_record(table["match"])).winner] == table["winner"]
    final = played("--groups", 2, "--best-of", 3, "--final-only")
    winners = [score_match(read_record(match)).winner for match in final["matches"]]
    assert [winners.count(0), winners.count(1)] == final["totals"]
    refused = run(data_dir, "demo", "--groups", 4, "--cut", 6)
    assert (refused.returncode, "same number must go on" in refused.stderr) == (1, True)


@pytest.mark.slow
def test_demo_stores_a_club_with_a_season(server, data_dir, tmp_path):
    arguments = ["--club", "--game", "kasino", "--entrants", 5, "--export", tmp_path / "club.json"]
    secret, _ = re.findall(r"http\S+", run(data_dir, "demo", *arguments).stdout)
    export = json.loads((tmp_path / "club.json").read_text())
    assert sum(line["played"] for line in export["table"]) == 4 * len(export["matches"]) == 144
    assert "Longest run of wins" in server.page(secret.removeprefix(server.url))
    assert secret in run(data_dir, "links").stdout


def test_a_body_may_come_in_chunks_up_to_the_limit(server):
    body = json.dumps(record(deals=[TEN_NIL])).encode()
    assert server.request("POST", "/api/v1/score", iter([body[:9], body[9:]]))[0] == 200
    assert server.request("POST", "/api/v1/score", iter([b" " * 2**20, body]))[0] == 413
