"""People: who played, apart from how their names are written."""
