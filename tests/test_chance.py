from collections import Counter

from outfox.chance import Chance


def test_the_generator_is_splitmix64():
    chance = Chance()
    assert [chance.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_the_order_of_seeds_matters():
    assert len({Chance(*seeds).below(2**32) for seeds in [(1,), (2,), (1, 2), (2, 1), (-1,)]}) == 5


def test_every_shuffle_is_about_as_likely():
    chance = Chance(1)
    counts = Counter("".join(chance.shuffled("abc")) for _ in range(6_000))
    assert len(counts) == 6
    assert all(900 < count < 1_100 for count in counts.values())
