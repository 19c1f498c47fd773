"""Clubs and families: who has won most, over an evening and over the years."""
