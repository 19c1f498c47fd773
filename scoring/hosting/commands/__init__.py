"""The subcommands of `kasino-referee`, one module each."""
