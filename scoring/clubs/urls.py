from django.urls import URLPattern, URLResolver, include, path

from scoring.clubs.views import evenings, guests, members, playing, reading, setup

member_patterns = [
    path("", members.member, name="member"),
    path("rename/", members.rename),
    path("retire/", members.set_retired, {"retired": True}),
    path("return/", members.set_retired, {"retired": False}),
    path("merge/", members.merge),
    path("separate/", members.separate),
    path("erase/", members.erase, name="erase"),
]

club_patterns: list[URLPattern | URLResolver] = [
    path("", reading.table, name="club"),
    path("start/", playing.start, name="club-start"),
    path("paper/", playing.from_paper, name="from-paper"),
    path("tournament/", playing.tournament, name="club-tournament"),
    path("bring-in/", playing.bring_in, name="bring-in"),
    path("evening/", evenings.evening, name="evening"),
    path("evening/pulse/", evenings.pulse, name="evening-pulse"),
    path("evening/present/", evenings.present, name="present"),
    path("evening/start/", evenings.start, name="evening-start"),
    path("matches/", reading.matches, name="club-matches"),
    path("matches/<number:number>/take-out/", playing.take_out, name="take-out"),
    path("members/", members.roster, name="members"),
    path("members/<number:number>/", include(member_patterns)),
    path("guests/", guests.who_is_who, name="who-is-who"),
    path("guests/claim/", guests.claim, name="claim-guest"),
    path("guests/disown/", guests.disown, name="disown-name"),
    path("settings/", setup.settings, name="club-settings"),
    path("settings/secret-link/", setup.replace_secret_link, name="replace-secret-link"),
    path("settings/public-link/", setup.replace_public_link, name="replace-public-link"),
    path("log/", reading.log, name="club-log"),
    path("delete/", setup.delete, name="delete-club"),
    path("table.xlsx", reading.workbook, name="club-workbook"),
    path("club.json", reading.whole, name="club-json"),
]

urlpatterns = [
    path("clubs/new/", setup.new, name="new-club"),
    path("clubs/import/", setup.import_file, name="import-club"),
    path("m/<key:key>/club/", setup.keep, name="keep-as-club"),
    path("c/<key:key>/", include(club_patterns)),
]
