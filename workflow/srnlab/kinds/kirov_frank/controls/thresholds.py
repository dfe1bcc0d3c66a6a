"""The levels at which the rules for the five answers decide. docs/controls.md explains them."""

PACKED_SYMBOLS = 2  # in each dimension, from which a code counts as fractal
FASTER_FADING = 0.95  # recalled / waiting must be below this
NEAR_CHANCE = 0.05  # a read-out within this of chance has found nothing
JUDGED_DELAY = 2  # with no delay, two readers of one store can pass for two stores
TWO_STORES, ONE_STORE = 0.8, 0.6

AGREEMENT = 0.85  # the share of a network's outputs that the running sums must give
NOT_RECALLING = 0.4  # from this error on, agreeing with a network is trivial
