"""`kasino-referee`, dropping a silent connection after two seconds."""

import sys

from scoring.hosting import cli
from scoring.hosting.server import connections

connections.SILENT_SECONDS = 2  # each worker runs this too
if __name__ == "__main__":
    sys.exit(cli.main())
