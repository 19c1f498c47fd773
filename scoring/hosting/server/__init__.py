"""What `serve` runs: uvicorn in front, and the site in threads behind it."""
