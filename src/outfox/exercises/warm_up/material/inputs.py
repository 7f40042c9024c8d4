"""Each function returns the arguments for one case of the check that has its name."""


def pick_up(random):
    row = [random.choice("t *") for _ in range(random.randint(1, 6))]
    return row, random.randrange(len(row))


def drop_key(random):
    height, width = random.randint(1, 4), random.randint(1, 4)
    house = [[random.choice("  *t") for _ in range(width)] for _ in range(height)]
    row, col = random.randrange(height), random.randrange(width)
    house[row][col] = " "
    return house, row, col


def places_of(random):
    word = "".join(random.choice("oter") for _ in range(random.randint(1, 7)))
    return word, random.choice("otex")


def read_words(random):
    return (random.choice(["animals.txt", "fruit.txt"]),)


def read_house(random):
    return (random.choice(["hut.txt", "cottage.txt"]),)
