"""Working out what a sheet of past results would add to a club. Nothing here writes."""
