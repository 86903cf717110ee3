from main import twice


def test_zero():
    assert twice(0) == 0


def test_three():
    assert twice(3) == 6
