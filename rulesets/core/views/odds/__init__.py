"""The odds of a whole fight, found by playing it many times with the real rules."""
