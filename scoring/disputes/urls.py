from django.urls import include, path

from scoring.disputes import services
from scoring.disputes.views import ask, follow, learn, mishaps, rulebook

match_patterns = [
    path("ask/", ask.from_match, name="match-ask"),
    path("rulings/", ask.save, name="save-ruling"),
    path("rulings/<number:change_id>/", ask.saved, name="saved-ruling"),
    path("follow/", follow.follow, name="follow"),
    path("follow/opening/", follow.opening, name="follow-opening"),
    path("follow/undo/", follow.step, {"take_step": services.undo}, name="follow-undo"),
    path("follow/redo/", follow.step, {"take_step": services.redo}, name="follow-redo"),
    path("follow/mend/", follow.step, {"take_step": services.mend}, name="follow-mend"),
    path("follow/drop/", follow.drop, name="follow-drop"),
    path("follow/enter/", follow.enter, name="follow-enter"),
    path("follow/abandon/", follow.abandon, name="follow-abandon"),
    path("deals/<number:number>/moves/", follow.step_through, name="moves"),
]

urlpatterns = [
    path("ask/", ask.ask, name="ask"),
    path("ask/mishaps/", mishaps.mishaps, name="mishaps"),
    path("ask/mishaps/<slug:name>/", mishaps.mishap, name="mishap"),
    path("learn/", learn.lesson, name="lesson"),
    path("learn/<number:number>/", learn.lesson, name="lesson"),
    path("practise/", learn.practice, name="practice"),
    path("practise/<number:number>/", learn.practice, name="practice"),
    path("rules/", rulebook.rulebook, name="rulebook"),
    path("rules/agree/", rulebook.agree, name="agree"),
    path("m/<key:key>/", include(match_patterns)),
]
