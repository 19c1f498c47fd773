"""What every app shares: forms, errors, limits, downloads, polling and the installed app."""
