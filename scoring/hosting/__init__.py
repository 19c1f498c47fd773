"""The command line, the server, the data folder, backups and upgrades."""
