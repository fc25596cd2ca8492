from typing import Literal

DIAGNOSIS_SECONDS = 15

# One line of `waybill doctor`: its verdict, and a sentence. A failure says how to mend it.
Diagnosis = tuple[Literal["ok", "note", "FAIL"], str]
