"""How well the rating orders simulated clubs, against the plain share of matches won."""

from itertools import product

from benchmarks.timing import verdict
from tests.simulated_clubs import IN_CLIQUES, simulate

CLUBS = 200
MATCHES_EACH = 25, 100, 400
WAYS = {"one against one": 1, "drawn pairs": 2}
COMPANY = {"all meet alike": 0, "in cliques": IN_CLIQUES}

if __name__ == "__main__":
    for way, company, each in product(WAYS, COMPANY, MATCHES_EACH):
        figures = simulate(CLUBS, WAYS[way], COMPANY[company], each)
        print(f"{way}, {company}, {each} matches each")
        print(f"  in order by rating: {figures.by_rating:.1%}")
        print(f"  in order by win share: {figures.by_win_share:.1%}")
        tops = figures.newcomer_tops
        print(f"  clubs that a newcomer tops: {tops:.1%}", verdict(tops, 0.1))
