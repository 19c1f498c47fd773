"""A phone's links: listing them, saving them, and taking them to another phone."""
