"""Reading a sheet of past results: who played, when, and who won."""
