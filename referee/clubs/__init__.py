"""Tallies, ratings and line-ups for people who play together for years."""
