"""Fills in a template. Everything is escaped, so a debtor's text stays text."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


def seconds(value: float) -> str:
    if value >= 1 or not value:
        return f"{value:.3g} s" if value < 100 else f"{value:,.0f} s"
    return f"{value * 1000:.3g} ms" if value < 0.1 else f"{value * 1000:.0f} ms"


def percent(share: float, places: int = 0) -> str:
    return f"{share:.{places}%}"


def render(package: str, template: str, **values: object) -> str:
    """`template` lies in `package`, and extends page.html."""
    loader = ChoiceLoader([PackageLoader(package, ""), PackageLoader(__package__, "")])
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {"seconds": seconds, "percent": percent}
    return environment.get_template(template).render(values)
