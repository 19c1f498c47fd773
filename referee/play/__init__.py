"""Cards on the table: positions, sums, rulings, legal moves and replay."""
