import pytest


@pytest.fixture(autouse=True)
def each_test_has_a_new_kernel(new_kernel):
    pass
