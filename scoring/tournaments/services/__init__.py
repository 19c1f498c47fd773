"""Every change to a tournament. Each is one transaction that also writes the log.

What would hold the lock for long is worked out before it is taken, or written in turns.
A tournament's row is always locked before any of its matches, so that two changes cannot deadlock.
"""
