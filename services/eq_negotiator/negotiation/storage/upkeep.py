"""A server's care of its database, whether or not any call comes."""

import logging

from prometheus_client import CollectorRegistry, Gauge

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.runtime.fitness import Condition, Fitness

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, fitness: Fitness, registry: CollectorRegistry) -> None:
        self._database, self._fitness = database, fitness
        self._is_writable = True
        Gauge(
            "eqn_database_writable", "1 while a stop could be stored.", registry=registry
        ).set_function(lambda: self._is_writable)

    async def run(self) -> None:
        try:
            # Always, since another process may have erased something, or crashed just after.
            await self._database.scrub()
            await self._database.try_writing()
        except UnavailableError as error:
            if self._is_writable:
                log.error("reporting NOT_SERVING, since %s", error)
            self._is_writable = False
        else:
            if not self._is_writable:
                log.warning("the database takes writes again")
            self._is_writable = True
        self._fitness.report(Condition.FIT if self._is_writable else Condition.UNFIT)
