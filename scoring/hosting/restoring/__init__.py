"""Making a backup ready to be put back, so that it does not undo what must stay done.

The present database and the copies in the data folder may know that a link has been replaced, or
a name erased, since the backup was made. Each of those is a *witness* here.
"""
