"""Reading lists and spreadsheets as people really type and save them, and checking the reading."""
