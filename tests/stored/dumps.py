"""Databases and the API's answers, as text."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
from google.protobuf import json_format, message_factory

from tests.negotiation.api.test_access import METHODS, call
from tests.postgres import programs

FOLDER = Path(__file__).parent

# Comments, psql's commands, and settings that another version of the server may not know.
_NOT_PORTABLE = re.compile(r"^(?:--|\\|SET |SELECT pg_catalog\.set_config|$).*\n", re.MULTILINE)


def dump(database):
    if "://" not in database:
        with closing(sqlite3.connect(database)) as link:
            return "".join(f"{statement}\n" for statement in link.iterdump())
    command = [programs() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", database]
    sql = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return _NOT_PORTABLE.sub("", re.sub(r"(?m)^COMMENT ON SCHEMA.*\n", "", sql))


def restore(sql, database):
    if "://" in database:
        with psycopg.connect(database) as link:
            link.execute(sql)
    else:
        with closing(sqlite3.connect(database)) as link:
            link.executescript(sql)


async def ask(channel, name, request):
    """The responses, with their zeros written out so that those are compared too."""
    method = next(each for each in METHODS if each.name == name)
    message = json_format.ParseDict(request, message_factory.GetMessageClass(method.input_type)())
    status, responses = await call(channel, method, message, key=None)
    assert status == "OK", responses
    options = {"preserving_proto_field_name": True, "always_print_fields_with_no_presence": True}
    return [json_format.MessageToDict(response, **options) for response in responses]
