from litestar import Router, get
from litestar.response import Redirect


@get("/", include_in_schema=False)
async def to_the_console() -> Redirect:
    """Customers come through the widget, so whoever opens the address itself is of the team."""
    return Redirect("/console", status_code=303)


FRONT_DOOR = Router("/", route_handlers=[to_the_console])
