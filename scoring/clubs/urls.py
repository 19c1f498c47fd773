from django.urls import URLPattern, URLResolver, include, path

from scoring.clubs.views import (
    after_match,
    attendance,
    evenings,
    guests,
    links,
    members,
    paper,
    past_results,
    playing,
    reading,
    seasons,
    setup,
)

member_patterns = [
    path("", members.member, name="member"),
    path("rename/", members.rename),
    path("retire/", members.set_retired, {"retired": True}),
    path("return/", members.set_retired, {"retired": False}),
    path("merge/", members.merge),
    path("separate/", members.separate),
    path("erase/", members.erase, name="erase"),
]

evening_patterns = [
    path("", evenings.evening, name="evening"),
    path("pulse/", evenings.pulse, name="evening-pulse"),
    path("start/", evenings.start, name="evening-start"),
    path("game/", evenings.game, name="evening-game"),
    path("results/", paper.grid, name="evening-results"),
    path("present/", attendance.present, name="present"),
    path("end/", attendance.end, name="end-evening"),
    path("resume/", attendance.resume, name="resume-evening"),
    path("empty-seat/<number:number>/", attendance.empty_seat, name="empty-seat"),
]

season_patterns = [
    path("", seasons.league, name="league"),
    path("chart/", seasons.chart, name="league-chart"),
    path("evenings/", seasons.evenings, name="past-evenings"),
    path("best-evenings/", seasons.best_evenings, name="best-evenings"),
    path("members/<number:number>/", seasons.member, name="league-member"),
]

club_patterns: list[URLPattern | URLResolver] = [
    path("", reading.table, name="club"),
    path("more/", reading.more, name="club-more"),
    path("start/", playing.start, name="club-start"),
    path("paper/", paper.add, name="from-paper"),
    path("tournament/", playing.tournament, name="club-tournament"),
    path("bring-in/", playing.bring_in, name="bring-in"),
    path("evening/", include(evening_patterns)),
    path("league/", include(season_patterns)),
    path("champions/", seasons.champions, name="champions"),
    path("evenings/<number:number>/", seasons.evening, name="past-evening"),
    path("tournaments/", reading.tournaments, name="club-tournaments"),
    path("matches/", reading.matches, name="club-matches"),
    path("matches/<number:number>/result/", paper.correct, name="paper-result"),
    path("matches/<number:number>/take-out/", playing.take_out, name="take-out"),
    path("members/", members.roster, name="members"),
    path("members/<number:number>/", include(member_patterns)),
    path("guests/", guests.who_is_who, name="who-is-who"),
    path("guests/claim/", guests.claim, name="claim-guest"),
    path("guests/disown/", guests.disown, name="disown-name"),
    path("share/", links.share, name="share-club"),
    path("manifest.webmanifest", links.manifest, name="club-manifest"),
    path("settings/", setup.settings, name="club-settings"),
    path("settings/time-zone/", setup.time_zone, name="club-time-zone"),
    path("settings/secret-link/", links.secret_link, name="secret-link"),
    path("settings/member-link/", links.member_link, name="member-link"),
    path("settings/public-link/", links.public_link, name="public-link"),
    path("log/", reading.log, name="club-log"),
    path("delete/", setup.delete, name="delete-club"),
    path("table.xlsx", reading.workbook, name="club-workbook"),
    path("matches.xlsx", past_results.workbook, name="club-results-workbook"),
    path("import/", past_results.import_results, name="import-results"),
    path("import/<number:number>/undo/", past_results.undo_import, name="undo-import"),
    path("club.json", reading.whole, name="club-json"),
]

urlpatterns = [
    path("clubs/new/", setup.new, name="new-club"),
    path("clubs/import/", setup.import_file, name="import-club"),
    path("m/<key:key>/club/", setup.keep, name="keep-as-club"),
    path("m/<key:key>/next/", after_match.what_is_next, name="after-match"),
    path("c/<key:key>/", include(club_patterns)),
]
