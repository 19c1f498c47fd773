"""After the deal: piles, awards, endings and matches."""
