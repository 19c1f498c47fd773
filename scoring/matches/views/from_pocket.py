"""Taking in a match from this site's own pocket edition, as if the phone had started it here."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from referee import Refused, read_record, write_record
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.reading import Node, parse_json, read
from referee.score.matches import Record
from scoring.matches import services
from scoring.web import cookies, creating, links, passphrase, phones, rate_limits
from scoring.web.errors import OverLimit, json_reply, write_faults
from scoring.web.models import Role

MOST_EARLIER_WINS = 1000


@csrf_exempt  # no other site's page may send the header that it needs
@require_POST
@phones.with_phone
def from_pocket(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    """Its sender is a script, so it answers in JSON."""
    if not creating.idempotency_key_of(request, ""):
        return HttpResponse(status=403)
    try:
        if not passphrase.admitted(request):
            return json_reply(write_faults(Fault(Code.PASSPHRASE_NEEDED)), 401)
        return _start(request, phone)
    except Refused as refused:
        return json_reply(write_faults(*refused.faults), 400)
    except OverLimit as over:
        return json_reply(write_faults(over.fault), 429)


def _start(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    record, wins, language = read(parse_json(request.body), _sent)
    idempotency_key = creating.idempotency_key_of(request, write_record(record))
    with rate_limits.creating(request, "matches"):
        match = services.start_from_pocket(record, idempotency_key, wins)
    if match.link_replaced:
        return json_reply(write_faults(Fault(Code.MATCH_CHANGED)), 409)
    phone.store(*links.keys_to_keep(match, Role.OWNER))
    response = json_reply({"key": match.key}, 201)
    passphrase.remember(request, response)
    cookies.keep(request, response, settings.LANGUAGE_COOKIE_NAME, language)
    return response


def _sent(sent: Node) -> tuple[Record, list[list[int]], str]:
    record = read_record(sent["record"])
    wins = [
        [seat.number(range(record.players)) for seat in win.items(record.players)]
        for win in sent["earlier_wins"].items(MOST_EARLIER_WINS)
    ]
    return record, wins, sent["language"].one_of([code for code, _name in settings.LANGUAGES])
