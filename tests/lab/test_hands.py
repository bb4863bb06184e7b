from cardlab.lab import pattern_counts, point_counts


def test_reference_counts():
    hcp, points, patterns = point_counts(distribution=False), point_counts(), pattern_counts()
    assert {sum(counts.values()) for counts in (hcp, points, patterns)} == {635013559600}
    assert [hcp[n] for n in (0, 10, 20, 37)] == [2310789600, 59723754816, 4086538404, 4]
    assert [points[n] for n in (0, 11, 13, 37)] == [298722816, 58256256004, 53928181256, 16]
    assert list(patterns.items())[:5] == [
        ((4, 4, 3, 2), 136852887600),
        ((5, 3, 3, 2), 98534079072),
        ((5, 4, 3, 1), 82111732560),
        ((5, 4, 2, 2), 67182326640),
        ((4, 3, 3, 3), 66905856160),
    ]
