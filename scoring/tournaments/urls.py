from django.urls import URLPattern, URLResolver, include, path

from scoring.tournaments.views import entrants, exports, lists, live, reading, rounds, setup, tables

round_patterns = [
    path("", reading.round_page, name="round"),
    path("draw/", rounds.draw, name="draw"),
    path("redraw/", rounds.draw_again, name="redraw"),
    path("swap/", rounds.swap, name="swap"),
    path("publish/", rounds.publish, name="publish"),
    path("cards/", exports.cards, name="cards"),
    path("seating/", exports.seating, name="seating"),
    path("sheets/", exports.sheets, name="sheets"),
    path("tables/<number:number>/", tables.table, name="table"),
    path("tables/<number:number>/totals/", tables.start_totals, name="table-start-totals"),
]

tournament_patterns: list[URLPattern | URLResolver] = [
    path("", live.front, name="tournament"),
    path("pulse/", live.pulse, name="tournament-pulse"),
    path("projector/", live.projector, name="projector"),
    path("standings/", live.standings, name="standings"),
    path("cross-table/", live.cross_table, name="cross-table"),
    path("bracket/", live.bracket, name="bracket"),
    path("entrants/", lists.entrants, name="entrants"),
    path("entrants/add/", lists.add, name="add-entrants"),
    path("entrants/<number:number>/", entrants.entrant, name="entrant"),
    path("rounds/<number:round_number>/", include(round_patterns)),
    path("clock/", rounds.clock, name="clock"),
    path("tie/", rounds.tie, name="tie"),
    path("confirm/", rounds.confirm_finished, name="confirm-finished"),
    path("settings/", setup.settings, name="settings"),
    path("links/", setup.links, name="links"),
    path("log/", reading.log, name="log"),
    path("delete/", setup.delete, name="delete-tournament"),
    path("standings.csv", exports.standings_csv, name="standings-csv"),
    path("results.csv", exports.results_csv, name="results-csv"),
    path("tournament.xlsx", exports.workbook, name="workbook"),
    path("tournament.json", exports.whole, name="tournament-json"),
]

urlpatterns = [
    path("tournaments/new/", setup.new, name="new-tournament"),
    path("tournaments/import/", setup.import_file, name="import-tournament"),
    path("t/<key:key>/", include(tournament_patterns)),
    path("m/<key:key>/confirm/", tables.confirm, name="confirm"),
    path("m/<key:key>/call/", tables.call, name="call"),
]
