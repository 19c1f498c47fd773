"""Every change to a club.

A match is always locked before its club, so that a deal and a change here cannot deadlock.
"""
