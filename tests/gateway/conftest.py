from tests.negotiation.conftest import database, lender, postgres, world  # noqa: F401
