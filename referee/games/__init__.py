"""The games, each a choice of parts. Pages list them in this order."""

from referee.games.cassino import CASSINO
from referee.games.karusele import KARUSELE
from referee.games.kasino import KASINO
from referee.games.swedish_kasino import SWEDISH_KASINO

GAMES = {game.name: game for game in (KARUSELE, KASINO, SWEDISH_KASINO, CASSINO)}
