from functools import cache, lru_cache

from tests.soak.memory import ObjectCounts, count_objects


def test_only_a_kind_that_is_still_growing_is_a_problem():
    objects = ObjectCounts()
    objects.add(1, {"Leak": 5_000})
    for count in range(7):
        objects.add(2, {"Leak": 30 * count, "Cache": min(900, 300 * count), "Hand": count % 2 * 99})
    (problem,) = objects.problems()
    assert "Leak objects keeps growing" in problem


def test_a_cache_is_counted_only_if_it_has_no_limit():
    class Limited: ...

    class Unlimited: ...

    limited, unlimited = lru_cache(100)(lambda _: Limited()), cache(lambda _: Unlimited())
    for number in range(50):
        limited(number)
        unlimited(number)
    counts = {kind.rpartition(".")[2]: count for kind, count in count_objects().items()}
    assert counts["Unlimited"] == 50 and "Limited" not in counts
