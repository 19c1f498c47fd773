"""What games are made of. Each part holds its settings, its house rules and its rulebook lines."""
