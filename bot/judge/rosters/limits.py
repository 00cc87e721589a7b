"""How large a class's file may be, and what a teacher reads when it is refused."""

from bot.core.errors import PinsapaError
from bot.judge.rosters.workbook_process import MAX_CELLS

MAX_ROWS, MAX_COLUMNS = 5_000, 1_000

UNREADABLE = "No puedo leer ese archivo. Envíame un CSV o un Excel (XLSX) sin contraseña."
ROWS, COLUMNS, TEXT = "demasiadas filas", "demasiadas columnas", "demasiado texto"
ANYTHING = "demasiadas filas, demasiadas columnas o demasiado texto"


def excess(what: str) -> PinsapaError:
    return PinsapaError(
        f"El archivo tiene {what}. Copia en uno nuevo solo las celdas con los nombres y las "
        "respuestas, y envíamelo."
    )


def check_area(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise excess(
            f"{COLUMNS} ({width}, contando las vacías)"
            if width > MAX_COLUMNS
            else f"{ROWS} ({height}, contando las vacías)"
        )
