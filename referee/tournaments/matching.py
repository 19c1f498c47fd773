"""Pairing off at the least cost."""

from collections.abc import Sequence

Pair = tuple[int, int]
Edge = tuple[int, int, int]
"""Two places in a list, and the cost of pairing them."""


def cheapest_matching(places: int, edges: Sequence[Edge]) -> list[Pair]:
    """As many pairs as the edges allow, and among such sets the cheapest."""
    import rustworkx  # with numpy it takes 30 MB, which a server with no tournament never needs

    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    graph.add_edges_from([(one, other, ceiling - cost) for one, other, cost in edges])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)
