from django.urls import include, path

from scoring.disputes.views import ask, follow, rulebook

match_patterns = [
    path("ask/", ask.from_match, name="match-ask"),
    path("rulings/", ask.save, name="save-ruling"),
    path("rulings/<number:change_id>/", ask.saved, name="saved-ruling"),
    path("follow/", follow.follow, name="follow"),
    path("follow/opening/", follow.opening, name="follow-opening"),
    path("follow/wind/", follow.wind, name="follow-wind"),
    path("follow/drop/", follow.drop, name="follow-drop"),
    path("follow/enter/", follow.enter, name="follow-enter"),
    path("follow/abandon/", follow.abandon, name="follow-abandon"),
    path("deals/<number:number>/moves/", follow.step_through, name="moves"),
]

urlpatterns = [
    path("ask/", ask.ask, name="ask"),
    path("rules/", rulebook.rulebook, name="rulebook"),
    path("rules/agree/", rulebook.agree, name="agree"),
    path("m/<key:key>/", include(match_patterns)),
]
