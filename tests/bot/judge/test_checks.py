"""What code decides by itself."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.judge.checks import check
from bot.judge.submission import Submission

FACTORISE = ("Matemáticas", "Factoriza x² - 9.", "(x+3)(x-3)")
OHM = ("Tecnología", "Escribe la ley de Ohm.", "V = I·R")
ROOTS = ("Matemáticas", "Resuelve x² = 9.", "x = 3 y x = -3")
SYSTEM = ("Matemáticas", "Resuelve el sistema x + y = 5, x - y = 1.", "x = 3, y = 2")
WEIGHT = ("Física", "¿Cuánto pesa un cuerpo de 10 kg?", "98 N")
LINEAR = ("Matemáticas", "Resuelve 2x + 1 = 9.", "2x = 8, luego x = 4")
AREA = ("Matemáticas", "Halla el área de un círculo de 3 cm de radio.", "9π cm²")
SPEED = ("Física", "Recorre 90 km en 2 h. Calcula su velocidad.", "v = 90/2 = 45 km/h")
CURRENT = ("Física", "Halla la intensidad con 6 V y 12 Ω.", "0,5 A")
ACID = ("Química", "Formula el ácido sulfúrico.", "H2SO4")
WATER = ("Química", "Ajusta: H2 + O2 → H2O", "2 H2 + O2 → 2 H2O")
ACCENT = ("Lengua", "Pon la tilde a «camion».", "camión")
NEGATIVE = ("Inglés", "Put into the negative: She likes fish.", "She doesn't like fish")
TRANSLATE = ("Inglés", "Traduce: No lo sé.", "I don't know")
KING = ("Historia", "¿Quién mandó construir El Escorial?", "Felipe II")
EMPEROR = ("Historia", "¿Quién perdió en Waterloo?", "Napoleón Bonaparte")
CENTURY = ("Historia", "¿En qué siglo llegó Colón a América?", "Siglo XV")
FUNCTION = ("Lengua", "¿Qué función tiene «a Ana» en «Di un libro a Ana»?", "Complemento indirecto")
ESTATES = ("Historia", "Nombra los tres estamentos.", "Nobleza, clero y tercer estado")
TWO_OF = ("Biología", "Cita dos tipos de vasos sanguíneos.", "Arterias, venas y capilares")
IN_ORDER = ("Música", "Ordena de mayor a menor duración.", "redonda, blanca, negra")
NOTED = ("Geografía", "Nombra los dos polos.", "Norte y Sur. Da igual el orden")
BONES = ("Biología", "¿Para qué sirve el esqueleto?", "Sostiene el cuerpo y protege los órganos.")


def finding(exercise, answer):
    subject, question, reference = exercise
    return check(Submission(subject, question, answer, reference))


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (FACTORISE, "(x − 3)·(x + 3)"),
        (OHM, "I = V/R"),
        (ROOTS, "x=±3"),
        (ROOTS, "x = -3 o x = 3"),
        (SYSTEM, "y=2 x=3"),
        (WEIGHT, "P = 10·9,8 = 98 newtons"),
        (LINEAR, "4"),
        (AREA, "28,27 cm2"),
        (SPEED, "12,5 m/s"),
        (SPEED, "cuarenta y cinco kilometros por hora"),
        (CURRENT, "500 mA"),
        (CURRENT, "1/2 A"),
        (ACID, "H₂SO₄"),
        (WATER, "O2 + 2H2 -> 2H2O"),
        (("Matemáticas", "Resuelve 2x > 6", "x>3"), "(3, +∞)"),
        (ACCENT, "Camión."),
        (NEGATIVE, "She does not like fish"),
        (TRANSLATE, "I don't know"),
        (TRANSLATE, "i do not know"),
        (KING, "felipe segundo"),
        (EMPEROR, "Napoleón"),
        (CENTURY, "en el siglo 15"),
        (FUNCTION, "CI"),
        (TWO_OF, "capilares y benas"),
        (TWO_OF, "las arterias y las venas"),
        (NOTED, "sur, norte"),
        (("Física", "¿Verdadero o falso? La luz es una onda.", "Verdadero"), "V"),
        (("Física", "Di si son verdaderas o falsas.", "V, F, V"), "verdadero falso verdadero"),
        (("Física", "Elige: a) masa b) peso c) fuerza", "b"), "la B"),
        (("Historia", "¿Qué rey vino de Italia?", "Amadeo I de Saboya"), "amadeo de saboya"),
        (("Física", "¿Quién descubrió el neutrón?", "J. Chadwick (1932)"), "chadwick"),
        (("Matemáticas", "¿Cuánto mide el ángulo?", "1080/8 = 135º"), "135 grados"),
        (("Geografía", "¿Cuál es la capital de Australia?", "La capital es Canberra"), "canberra"),
        (("Matemáticas", "¿Cuánto es 3/4 + 1/2?", ""), "1,25"),
        (("Matemáticas", "Resuelve x² - 5x + 6 = 0", ""), "x = 3, x = 2"),
    ],
)
def test_right_answers_are_green_with_no_doubt(exercise, answer):
    found = finding(exercise, answer)
    assert (found.light, found.is_sure) == ("si", True)


@pytest.mark.parametrize(
    ("exercise", "answer", "light", "said"),
    [
        (FACTORISE, "(x-3)(x-3)", "no", "no equivale"),
        (FACTORISE, "x^2-9", "no", "copia"),
        (OHM, "V = I/R", "no", "no equivale"),
        (ROOTS, "x = 3", "parcial", "-3"),
        (SYSTEM, "x = 2, y = 3", "no", "en vez de"),
        (WEIGHT, "98", "parcial", "falta la unidad"),
        (WEIGHT, "98 kg", "parcial", "la unidad no"),
        (LINEAR, "x = -4", "no", "signo"),
        (SPEED, "90/2 = 40 km/h", "parcial", "al operar"),
        (ACID, "H2SO3", "no", "subíndices"),
        (WATER, "H2 + 2 O2 → H2O", "no", "ajustada"),
        (("Matemáticas", "Resuelve 2x > 6", "x>3"), "x<3", "no", "al revés"),
        (("Matemáticas", "Simplifica 4/8", "1/2"), "2/4", "parcial", "simplificar"),
        (ACCENT, "camion", "no", "«camion» en vez de «camión»"),
        (NEGATIVE, "She doesn't likes fish", "no", "«likes» en vez de «like»"),
        (KING, "Felipe IV", "no", "número"),
        (EMPEROR, "Luis XVI", "no", "otra cosa"),
        (ESTATES, "rey, nobleza y clero", "parcial", "falta «tercer estado»"),
        (TWO_OF, "venas", "parcial", "se piden 2"),
        (IN_ORDER, "negra, blanca, redonda", "no", "orden"),
        (("Matemáticas", "Calcula 7 x 8", ""), "54", "no", "56"),
        (BONES, "no lo sé profe", "no", "no lo sabe"),
        (BONES, "???", "no", "ninguna respuesta"),
        (BONES, "El esqueleto sirve para cosas", "no", "repite la pregunta"),
    ],
)
def test_faults_are_named(exercise, answer, light, said):
    found = finding(exercise, answer)
    assert found.light == light
    assert said in found.sentence


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (KING, "Carlos I, el padre de Felipe II"),
        (KING, "Felipe II o Carlos III"),
        (LINEAR, "3 o 4"),
        (LINEAR, "no es 4"),
        (BONES, "no se rompe y sostiene el cuerpo"),
        (
            ("Mates", "Halla la media y la mediana de 1, 2, 6.", "Media 3 y mediana 2"),
            "media 2, mediana 3",
        ),
        (("Física", "Calcula su densidad y di si flota.", "8 g/cm³. Se hunde"), "8 g/cm3"),
        (
            ("Lengua", "Indica sujeto y verbo.", "Sujeto: Ana. Verbo: lee"),
            "Sujeto: lee. Verbo: Ana",
        ),
        (("Biología", "Cita tres mamíferos.", "Perro, gato, oso, vaca. Con 3 vale"), "son 3"),
        (("Matemáticas", "Calcula el 20 % de 50", ""), "10"),
    ],
)
def test_what_code_cannot_read_whole_is_left_to_the_model(exercise, answer):
    found = finding(exercise, answer)
    assert not (found and found.is_sure and found.light == "si")
    assert not (found and found.check == "sin respuesta")


@pytest.mark.parametrize("reference", ["Transportan el oxígeno.", "Se forman en la médula ósea."])
def test_a_short_statement_is_no_name(reference):
    assert finding(("Biología", "¿Qué sabes de los hematíes?", reference), "llevan aire") is None


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("¿Cuándo empezó la guerra?", "18 de julio de 1936", "18 de junio de 1936"),
        ("¿Cuándo fue la guerra?", "De 1936 a 1939", "de 1934 a 1939"),
        ("Escribe los divisores de 12.", "1, 2, 3, 4, 6, 12", "1, 12"),
        ("Escribe los divisores de 12.", "1, 2, 3, 4, 6, 12", "1, 2, 3, 4, 5, 6, 12"),
        ("Ordena de menor a mayor.", "-5, -2, 0, 3", "-2, -5, 0, 3"),
        ("¿Qué tipo de energía es el carbón?", "No renovable", "renovable"),
        ("¿En qué siglo vivió Pericles?", "Siglo V a. C.", "Siglo V d. C."),
        ("¿Qué vitamina tiene la naranja?", "Vitamina C", "Vitamina A"),
        ("¿Cuál es el receptor universal?", "AB+", "AB-"),
        ("¿Qué genotipo es heterocigoto?", "Aa", "AA"),
        ("Di si son verdaderas o falsas.", "V, F, V", "V, V, V"),
        ("Di las capitales.", "a) París b) Roma", "a) Roma b) París"),
        ("Halla el mcm y el mcd de 12 y 18.", "mcm = 36, mcd = 6", "mcd = 36, mcm = 6"),
        ("Halla el vértice.", "(2, -1)", "(-1, 2)"),
        ("Halla la asíntota.", "x = 2", "y = 2"),
        ("Pasa a decimal 3/4", "0,75", "3/4"),
        ("Calcula 2^5", "32", "2^5"),
        ("Suma 125,4 + 230,25", "355,65", "355,45"),
        ("Escribe la fórmula de la gravitación.", "F = G·M·m/r²", "F = G·m·m/r²"),
        ("Escribe el periodo del péndulo.", "T = 2π√(L/g)", "T = 2π√(m/k)"),
        ("¿Verdadero o falso?", "Verdadero", "verdadero o falso"),
    ],
)
def test_a_detail_that_changes_the_answer_is_never_passed(question, reference, answer):
    found = finding(("Varias", question, reference), answer)
    assert not found or found.light != "si"


@pytest.mark.parametrize(
    "answer", ["9^9^9^9^9", "__import__('os').abort()", "(" * 700, "1/0", "x^" * 300]
)
def test_an_answer_is_never_run_and_never_green_for_being_odd(answer):
    for exercise in (FACTORISE, WEIGHT, WATER, ROOTS):
        found = finding(exercise, answer)
        assert not found or found.light != "si"


PIECES = [
    *"0129xyHO()[]^/*+-=<>,.;:±π√²· \n",
    "km/h",
    " y ",
    " o ",
    "a) ",
    "b) ",
    "sen",
    "→",
    "vale",
    "Felipe",
]
SCRIBBLES = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
EXERCISES = [value for value in globals().values() if isinstance(value, tuple)]


@given(st.sampled_from(EXERCISES), SCRIBBLES, st.none() | SCRIBBLES)
def test_any_scribble_gets_a_whole_sentence_or_no_finding(exercise, answer, reference):
    found = finding((*exercise[:2], exercise[2] if reference is None else reference), answer)
    assert not found or (found.sentence[0].isupper() and found.sentence.endswith("."))


@given(st.integers(-20, 20).filter(bool), st.integers(1, 20), st.integers(-2, 2))
def test_a_product_is_right_only_if_it_expands_to_the_solution(a, b, slip):
    exercise = ("Matemáticas", "Factoriza el polinomio.", f"(x{a:+})(x{b:+})")
    found = finding(exercise, f"(x {b + slip:+}) · (x {a:+})")
    assert (found.light == "si") == (slip == 0)


@given(
    st.integers(1, 9999),
    st.sampled_from([("km", "m"), ("kg", "gramos"), ("A", "mA"), ("l", "cm3")]),
)
def test_a_quantity_is_right_in_any_unit(number, units):
    exercise = ("Física", "Calcula el valor.", f"{number} {units[0]}")
    assert finding(exercise, f"{number * 1000} {units[1]}").light == "si"
    assert finding(exercise, f"{number} {units[1]}").light != "si"


def test_a_bare_figure_in_the_other_unit_is_left_in_doubt():
    solution = "v = 900/60 = 15 m/s, que equivalen a 54 km/h."
    cyclist = ("Física", "Recorre 900 m en 60 s. Da su velocidad en m/s y en km/h.", solution)
    assert not finding(cyclist, "v = 900/60").is_sure
