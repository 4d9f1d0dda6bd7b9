"""What the well-known error codes of PostgreSQL, MySQL, SQLite and Prisma mean."""

from __future__ import annotations

_CODES = {
    "a required value is missing": "23502 ER_BAD_NULL_ERROR ER_NO_DEFAULT_FOR_FIELD SQLITE_CONSTRAINT_NOTNULL P2011",
    "a value that must be unique is taken": (
        "23505 ER_DUP_ENTRY SQLITE_CONSTRAINT_UNIQUE SQLITE_CONSTRAINT_PRIMARYKEY P2002"
    ),
    "a foreign key is violated": (
        "23503 ER_NO_REFERENCED_ROW_2 ER_ROW_IS_REFERENCED_2 SQLITE_CONSTRAINT_FOREIGNKEY P2003"
    ),
    "a check constraint is violated": "23514 ER_CHECK_CONSTRAINT_VIOLATED SQLITE_CONSTRAINT_CHECK",
    "a constraint is violated": "23000 23P01 SQLITE_CONSTRAINT",
    "a value is too long": "22001 ER_DATA_TOO_LONG SQLITE_TOOBIG P2000",
    "a number is out of range": "22003 ER_WARN_DATA_OUT_OF_RANGE",
    "a value has the wrong form": "22P02 22007 22008 42804 ER_TRUNCATED_WRONG_VALUE SQLITE_MISMATCH",
    "a division by zero": "22012 ER_DIVISION_BY_ZERO",
    "a table does not exist": "42P01 42S02 ER_NO_SUCH_TABLE P2021",
    "a column does not exist": "42703 42S22 ER_BAD_FIELD_ERROR P2022",
    "a function or operator does not exist": "42883",
    "a column's name is ambiguous": "42702 ER_NON_UNIQ_ERROR",
    "a syntax error": "42601 ER_PARSE_ERROR",
    "permission is denied": "42501 ER_TABLEACCESS_DENIED_ERROR SQLITE_PERM SQLITE_AUTH",
    "the database refused the login": "28000 28P01 ER_ACCESS_DENIED_ERROR",
    "a deadlock": "40P01 ER_LOCK_DEADLOCK",
    "two transactions conflict": "40001 P2034",
    "the transaction had already failed": "25P02",
    "a lock could not be had": "55P03 ER_LOCK_WAIT_TIMEOUT SQLITE_BUSY SQLITE_LOCKED",
    "the statement timed out or was cancelled": "57014 ER_QUERY_TIMEOUT SQLITE_INTERRUPT",
    "there are too many connections": "53300 ER_CON_COUNT_ERROR P2024",
    "the connection failed": "08000 08001 08003 08006 57P01 ECONNREFUSED ECONNRESET PROTOCOL_CONNECTION_LOST P1001",
    "the database is read-only": "25006 SQLITE_READONLY",
    "the disk is full": "53100 SQLITE_FULL",
    "the row was not found": "P2025",
}
_MYSQL_NUMBERS = {
    "1048": "23502", "1062": "23505", "1064": "42601", "1054": "42703", "1146": "42P01", "1205": "55P03",
    "1213": "40P01", "1406": "22001", "1451": "23503", "1452": "23503", "3819": "23514",
}  # fmt: skip


def meaning_of(code: str, engine: str) -> str:
    """Empty for a code that is not well known. Other engines use MySQL's numbers for other things."""
    if engine == "mysql":
        code = _MYSQL_NUMBERS.get(code, code)
    for meaning, codes in _CODES.items():
        if code in codes.split():
            return meaning
    return ""
