from django.urls import include, path

from scoring.clubs.views import evenings, members, playing, reading, setup

club_patterns = [
    path("", reading.table, name="club"),
    path("start/", playing.start, name="club-start"),
    path("tournament/", playing.tournament, name="club-tournament"),
    path("bring-in/", playing.bring_in, name="bring-in"),
    path("evening/", evenings.evening, name="evening"),
    path("evening/pulse/", evenings.pulse, name="evening-pulse"),
    path("evening/present/", evenings.present, name="present"),
    path("evening/start/", evenings.start, name="evening-start"),
    path("matches/", reading.matches, name="club-matches"),
    path("matches/<number:number>/take-out/", playing.take_out, name="take-out"),
    path("members/", members.roster, name="members"),
    path("members/<number:number>/", members.member, name="member"),
    path("members/<number:number>/erase/", members.erase, name="erase"),
    path("settings/", setup.settings, name="club-settings"),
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
