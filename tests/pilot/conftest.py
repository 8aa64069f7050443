from tests.negotiation.conftest import database, postgres

__all__ = ["database", "postgres"]
