from typing import Literal

# One line of `waybill doctor`. A failure says how to mend it.
Finding = tuple[Literal["ok", "note", "FAIL"], str]
