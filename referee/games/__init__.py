"""The games, each declared as data."""

from referee.games.karusele import KARUSELE
from referee.games.kasino import KASINO

GAMES = {game.name: game for game in (KARUSELE, KASINO)}
