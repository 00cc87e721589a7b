import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.spanish.numbers import quantities


def equal(first, second):
    (one,), (other,) = quantities(first), quantities(second)
    return one.equals(other)


@pytest.mark.parametrize(
    "pair",
    [
        ("0,5", "1/2"),
        ("50 %", "la mitad"),
        ("medio amperio", "500 mA"),
        ("2'7 g/cm3", "2700 kg/m³"),
        ("72 km/h", "veinte metros por segundo"),
        ("4600 millones", "4.600.000.000"),
        ("3·10⁸", "300 000 000"),
        ("siglo XIX", "diecinueve"),
        ("0,33", "1/3"),
    ],
)
def test_equal_quantities(pair):
    assert equal(*pair)


@pytest.mark.parametrize(
    "pair",
    [("x = -3", "x = 3"), ("9 cm²", "9 cm"), ("2,5", "25"), ("5 kg", "5 g"), ("1789", "1798")],
)
def test_different_quantities(pair):
    assert not equal(*pair)


@given(st.integers(0, 10**9), st.integers(0, 99))
def test_spanish_notation_reads_back(whole, cents):
    (found,) = quantities(f"Son {whole:,}".replace(",", ".") + f",{cents:02} euros")
    assert found.value == pytest.approx(whole + cents / 100)


@given(st.text("0123456789.,/ -^·xmkil²", max_size=40) | st.text(max_size=40))
def test_any_figure_equals_itself(text):
    assert all(found.equals(found) for found in quantities(text))
