"""Pairing, seating and standings, as functions on plain values."""
