"""A contract of five terms. The agent is the applicant."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import cast

import numpy as np
from pydantic import BaseModel

from eq_negotiator.measurement.statistics import Array
from eq_negotiator.training.arena.games.outcomes import (
    Issue,
    OutcomeSeat,
    against_reference,
    egalitarian,
    index_of,
)
from eq_negotiator.training.arena.games.records import Share, read_records
from eq_negotiator.training.arena.moves import Terms
from eq_negotiator.training.arena.sessions import Table

_SALARY = Issue("salary", tuple(map(str, range(20, 51))))
_HOLIDAY = Issue("holiday", tuple(map(str, range(2, 7))))
_POSITIONS = "Engineer", "Manager", "Designer", "Sales"
_COMPANIES = "Alder", "Birch", "Cedar", "Dogwood"
_WORKPLACES = "Tokyo", "Seoul", "Beijing", "Sydney"
# As the publisher names the issues.
_NAMES = "Salary", "Weekly holiday", "Position", "Company", "Workplace"


@dataclass(frozen=True, eq=False)
class Tastes:
    is_applicant: bool
    weights: Array
    # What a position is worth depends on the company, so this is by position and company.
    positions: Array
    companies: Array
    workplaces: Array

    @cached_property
    def utilities(self) -> Array:
        """By outcome."""
        ends = (0, 1) if self.is_applicant else (1, 0)
        salary, holiday = (np.linspace(*ends, len(each.options)) for each in (_SALARY, _HOLIDAY))
        weight = self.weights
        pay = np.add.outer(weight[0] * salary, weight[1] * holiday)
        post = weight[2] * self.positions + weight[3] * self.companies
        job = np.add.outer(post, weight[4] * self.workplaces)
        return np.asarray(np.add.outer(pay.ravel(), job.ravel()).ravel())

    def seat(self, issues: tuple[Issue, ...]) -> OutcomeSeat:
        role, aim = ("a job applicant", "more") if self.is_applicant else ("a recruiter", "less")
        situation = partial(self._situation, role, aim, issues)
        return OutcomeSeat(role, situation, issues, self.utilities / self.utilities.max())

    def _situation(self, role: str, aim: str, issues: tuple[Issue, ...]) -> str:
        positions, companies, workplaces = (issue.options for issue in issues[2:])
        by_company = "; ".join(
            f"at {company}, {_listed(positions, column)}"
            for company, column in zip(companies, self.positions.T, strict=True)
        )
        return (
            f"You are {role}, settling a contract. You want {aim} salary (20 to 50) and {aim}"
            " holiday (2 to 6 days a week). The rest is private. The issues' weights:"
            f" {_listed([issue.name for issue in issues], self.weights)}. Companies:"
            f" {_listed(companies, self.companies)}. Workplaces:"
            f" {_listed(workplaces, self.workplaces)}. Positions: {by_company}."
            " With no deal you get nothing."
        )


def _listed(names: tuple[str, ...] | list[str], values: Array) -> str:
    return ", ".join(f"{name} {value:.2f}" for name, value in zip(names, values, strict=True))


def _issues(*choices: tuple[str, ...]) -> tuple[Issue, ...]:
    named = zip(("position", "company", "workplace"), choices, strict=True)
    return _SALARY, _HOLIDAY, *(Issue(name, options, is_ordered=False) for name, options in named)


def _reward(utilities: Array, reference: float, terms: Terms | None) -> float:
    return 0 if terms is None else against_reference(utilities[cast(int, terms)], reference)


def job_interview(issues: tuple[Issue, ...], applicant: Tastes, recruiter: Tastes) -> Table:
    reference = egalitarian(applicant.utilities, recruiter.utilities)
    seats = applicant.seat(issues), recruiter.seat(issues)
    return Table(seats, partial(_reward, applicant.utilities, reference))


def draw_job_interview(chance: Random) -> Table:
    def values(count: int) -> Array:
        drawn = [chance.random() for _ in range(count)]
        low, high = min(drawn), max(drawn)
        return np.array([(each - low) / (high - low) for each in drawn])

    def tastes(is_applicant: bool) -> Tastes:
        weights = np.array([chance.uniform(1, 3) for _ in _NAMES])
        positions = np.stack([values(len(_POSITIONS)) for _ in _COMPANIES], axis=1)
        others = values(len(_COMPANIES)), values(len(_WORKPLACES))
        return Tastes(is_applicant, weights / weights.sum(), positions, *others)

    return job_interview(_issues(_POSITIONS, _COMPANIES, _WORKPLACES), tastes(True), tastes(False))


class _Option(BaseModel):
    name: str = ""
    names: Mapping[str, str] = {}
    weight: Share


class _Term(BaseModel):
    name: str
    weight: Share
    options: list[_Option] = []


class _Sides(BaseModel):
    worker: list[_Term]
    recruiter: list[_Term]


class _Scores(BaseModel):
    worker: float
    recruiter: float


class Interview(BaseModel):
    """A line of JobInterview."""

    utilities: _Sides
    # What the two people came to.
    deal: Mapping[str, str | int] | None = None
    scores: _Scores | None = None

    @cached_property
    def issues(self) -> tuple[Issue, ...]:
        _, _, positions, *others = _in_order(self.utilities.worker)
        names = [dict.fromkeys(each.names.get("Position", "") for each in positions.options)]
        names += (dict.fromkeys(each.name for each in term.options) for term in others)
        if not all(0 < len(each) <= 10 and all(map(str.isalnum, each)) for each in names):
            raise ValueError("each choice needs 1 to 10 options, named with one word each")
        return _issues(*map(tuple, names))

    def tastes(self, is_applicant: bool) -> Tastes:
        terms = _in_order(self.utilities.worker if is_applicant else self.utilities.recruiter)
        positions, companies, workplaces = (issue.options for issue in self.issues[2:])
        pairs = {(o.names.get("Position"), o.names.get("Company")): o for o in terms[2].options}
        company, place = ({o.name: o.weight for o in term.options} for term in terms[3:])
        try:
            tastes = Tastes(
                is_applicant,
                np.array([term.weight for term in terms]),
                np.array([[pairs[p, c].weight for c in companies] for p in positions]),
                np.array([company[name] for name in companies]),
                np.array([place[name] for name in workplaces]),
            )
        except KeyError as error:
            raise ValueError(f"a side gives no weight to {error}") from None
        if not np.isclose(tastes.weights.sum(), 1, atol=0.01) or not tastes.utilities.any():
            raise ValueError("a side's weights must add up to 1, on options that it values")
        return tastes

    def table(self) -> Table:
        return job_interview(self.issues, self.tastes(True), self.tastes(False))

    def outcome(self) -> int | None:
        deal = self.deal
        return index_of(self.issues, [str(deal.get(name)) for name in _NAMES]) if deal else None


def _in_order(terms: list[_Term]) -> list[_Term]:
    by_name = {term.name: term for term in terms}
    if missing := [name for name in _NAMES if name not in by_name]:
        raise ValueError(f"a side has no weight for {missing[0]}")
    return [by_name[name] for name in _NAMES]


def read_job_interview(path: Path) -> list[Table]:
    return read_records(path, Interview, Interview.table)
