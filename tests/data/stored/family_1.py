import fewest


class Coins:
    """Pay exactly {amount} with coins worth 1, 3 and {big}."""

    def __init__(self, amount: int = 6, big: int = 4):
        self.start, self.coins = amount, {1, 3, big}

    def moves(self, left):
        return [(f"pay {coin}", left - coin) for coin in sorted(self.coins) if coin <= left]

    def is_goal(self, left):
        return left == 0

    def heuristic(self, left):
        return left // max(self.coins)


family = fewest.Family(
    "coins",
    Coins,
    parameters=[fewest.Parameter("amount", "what to pay", least=0, most=10_000)],
    ranges={"amount": range(5, 100), "big": range(4, 10)},
)
