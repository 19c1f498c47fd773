"""Every change to a tournament. Each is one transaction that also writes the log.

A tournament's row is always locked before any of its matches, so that two changes cannot deadlock.
"""
