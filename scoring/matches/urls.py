from django.urls import URLPattern, URLResolver, include, path

from scoring.matches.forms.player_changes import WAYS
from scoring.matches.views import (
    corrections,
    dealer,
    entry,
    exports,
    from_pocket,
    history,
    home,
    live,
    own_piles,
    plain_pad,
    player_changes,
    players,
    scoreboard,
    setup,
    sharing,
    slips,
    start,
    stopping,
)

deal_patterns = [
    path("", scoreboard.deal, name="deal"),
    path("enter/", entry.enter, {"kind": "piles"}, name="enter"),
    path("claim/", entry.enter, {"kind": "claim"}, name="claim"),
    path("edit/", entry.edit, name="edit"),
    path("preview/", entry.preview, name="preview"),
    path("points/", plain_pad.show_points, name="show-points"),
    path("change/", plain_pad.change, name="change-taps"),
    path("save/", slips.save, name="save"),
    path("adjust/", corrections.adjust, name="adjust"),
    path("remove/", corrections.remove, name="remove"),
]

match_patterns: list[URLPattern | URLResolver] = [
    path("", scoreboard.scoreboard, name="match"),
    path("more/", scoreboard.more, name="more"),
    path("deals/", scoreboard.every_deal, name="every-deal"),
    path("deals/<number:number>/", include(deal_patterns)),
    path("earlier/", home.earlier_matches, name="earlier-matches"),
    path("pad/", entry.spare_pad, name="spare-pad"),
    path("withdraw/", slips.withdraw),
    path("pulse/", live.pulse, name="pulse"),
    path("rematch/", start.rematch, name="rematch"),
    path("players/", players.players, name="players"),
    path("change/", player_changes.ways, name="change-ways"),
    path("change/undo/", player_changes.undo, name="undo-change"),
    *(
        path(f"change/{way}/", player_changes.change, {"way": way}, name=f"change-{way}")
        for way in WAYS
    ),
    path("dealer/", dealer.dealer, name="dealer"),
    path("stop/", stopping.ways, name="stop"),
    path("stop/here/", stopping.stop, {"more_deals": 0}, name="stop-here"),
    path("stop/last-deal/", stopping.stop, {"more_deals": 1}, name="last-deal"),
    path("stop/put-away/", stopping.put_away, name="put-away"),
    path("stop/resume/", stopping.resume, name="resume"),
    path("date/", setup.date, name="date"),
    path("rules/", setup.rules, name="house-rules"),
    path("totals/", setup.start_totals, name="start-totals"),
    path("history/", history.history, name="history"),
    path("history/<number:change_id>/restore/", corrections.restore, name="restore"),
    path("delete/", setup.delete, name="delete"),
    path("print/", exports.printout, name="print"),
    path("record.json", exports.record, name="record"),
    path("sheet.csv", exports.sheet, {"extension": "csv"}, name="sheet"),
    path("sheet.xlsx", exports.sheet, {"extension": "xlsx"}, name="sheet-xlsx"),
]

one_phone: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("import/", start.import_record, name="import"),
    path("m/<key:key>/", include(match_patterns)),
]

several_phones = [
    path("share/", sharing.share, name="share"),
    path("share/replace/", sharing.replace_link, name="replace-match-link"),
    path("deals/<number:number>/together/", own_piles.own_piles, name="own-piles"),
    path("deals/<number:number>/together/side/", entry.enter, {"kind": "own"}, name="own-pile"),
]

urlpatterns = [
    *one_phone,
    path("matches/", home.all_matches, name="all-matches"),
    path("from-pocket/", from_pocket.from_pocket),
    path("m/<key:key>/", include(several_phones)),
]
