"""Scoring one match."""
