"""Restoring a backup. It takes nothing away, and brings back nothing that was thrown away here.

`reading` turns the file into copies of matches. `joining` compares each with the phone's own,
`writing` stores the outcome, and `restoring` leads through all of that.
"""
