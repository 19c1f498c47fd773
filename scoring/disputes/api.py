"""The `ruling`, `captures` and `replay` calls."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from referee.formats.deals import write_deal
from referee.formats.positions import read_dispute, read_play, write_captures, write_ruling
from referee.formats.reading import parse_json
from referee.formats.replays import read_replay
from referee.play import legal_moves
from referee.play.replay import replay
from referee.play.rulings import judge
from scoring.web.api import api_call
from scoring.web.errors import json_reply
from scoring.wording.rulings import explain_ruling


@api_call("POST")
def ruling(request: HttpRequest) -> HttpResponse:
    verdict = judge(*read_dispute(parse_json(request.body)))
    return json_reply(write_ruling(verdict, explain_ruling(verdict)))


@api_call("POST")
def captures(request: HttpRequest) -> HttpResponse:
    return json_reply(write_captures(legal_moves.captures(*read_play(parse_json(request.body)))))


@api_call("POST")
def replayed(request: HttpRequest) -> HttpResponse:
    played, illegal = replay(*read_replay(parse_json(request.body)))
    deal = played.deal()
    reply: dict[str, object] = {
        "accepted": len(played.moves),
        "illegal": illegal and write_ruling(illegal, explain_ruling(illegal)),
        "deal": deal and {"sweeps": [], **write_deal(deal)},
    }
    return json_reply(reply)


urlpatterns = [path("ruling", ruling), path("captures", captures), path("replay", replayed)]
