"""Finding the players or the pairs in a sheet."""
