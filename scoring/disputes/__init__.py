"""Rulings, the rulebook, and following a deal move by move."""
