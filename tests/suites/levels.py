"""A few random programs must give the same results at every level. `make test-differential` tries many more."""

import differential


def cases():
    return differential.cases(0, 80)
