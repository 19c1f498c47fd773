"""Running a tournament, whose tables score themselves as matches."""
