"""A plain solver for small two-state puzzles, which shares nothing with the program."""


def plus_wiring(rows, columns):
    steps = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
    return [[(row + down) * columns + column + right for down, right in steps
             if 0 <= row + down < rows and 0 <= column + right < columns]
            for row in range(rows) for column in range(columns)]


def solutions(buttons, lights):
    """Every set of presses that turns the lights off, each as a list of 0 and 1."""
    pivots = {}

    def reduce(effect, presses):
        while effect and effect.bit_length() in pivots:
            other_effect, other_presses = pivots[effect.bit_length()]
            effect, presses = effect ^ other_effect, presses ^ other_presses
        return effect, presses

    quiet = [0]
    for number, moved in enumerate(buttons):
        effect, presses = reduce(sum(1 << light for light in moved), 1 << number)
        if effect:
            pivots[effect.bit_length()] = effect, presses
        else:
            quiet += [pattern ^ presses for pattern in quiet]
    left, presses = reduce(sum(state << light for light, state in enumerate(lights)), 0)
    return [] if left else [[(presses ^ pattern) >> bit & 1 for bit in range(len(buttons))] for pattern in quiet]


def best(buttons, lights):
    """The fewest presses, lexicographically smallest among equals, or None."""
    return min(solutions(buttons, lights), key=lambda presses: (sum(presses), presses), default=None)
