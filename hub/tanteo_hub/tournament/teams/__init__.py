"""Events whose entrants are teams: who is in each, their matches, and the boards of those.

Only players, and the tables at which they meet, are stored. `entrants.py` derives the rest.
"""
