from tests.soak.memory import ObjectCounts


def test_only_a_kind_that_is_still_growing_is_a_problem():
    objects = ObjectCounts()
    objects.add(1, {"Leak": 5_000})
    for count in range(7):
        objects.add(2, {"Leak": 30 * count, "Cache": min(900, 300 * count), "Hand": count % 2 * 99})
    (problem,) = objects.problems()
    assert "Leak objects keeps growing" in problem
