"""Rules and rulings laid out for reading. They take the engine's values, and make no query."""
