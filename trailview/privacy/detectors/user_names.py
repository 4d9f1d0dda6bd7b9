"""The names of accounts: in the paths of home folders, and as handles."""

from __future__ import annotations

import re

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    Candidate,
    NameDetector,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    is_real,
    whole_value,
)
from trailview.privacy.shadow import LETTER, OTHER_CHARACTER

USER_NAME = Kind("user name", "USER", distinctive_from=5)

_ACCOUNT = rf"[\w{LETTER}{OTHER_CHARACTER}][\w.{LETTER}{OTHER_CHARACTER}-]*"
_HOME_FOLDERS = (
    rf"(?:(?:^|[^\w.\]-])|/var|/usr|/export|/@fs)/home/({_ACCOUNT})/",
    rf"/Users/({_ACCOUNT})",
    rf"(?i)(?:\\|\b[a-z]:/)(?:Users|Documents and Settings)[\\/]+({_ACCOUNT}(?: {_ACCOUNT})?)[\\/]",
    rf"(?i)\b[a-z]:\\+Users\\+({_ACCOUNT})",
)
_SHARED_ACCOUNTS = frozenset(
    "admin administrator all app circleci default deploy docker ec2-user git guest index jenkins linuxbrew me "
    "name node public runner runneradmin shared site travis ubuntu user username users vagrant vscode vsts "
    "www you".split()
)
_COMMON_LOGINS = frozenset("admin root user guest test anonymous postgres system username demo".split())
_ID_OR_PAGE = re.compile(r"[\d-]+|[0-9a-f-]{32,}|.*\.(?:html?|js|css|png|php|aspx?)")
_USERS_OF_AN_API = re.compile(r"(?i)/(?:api|scim|v\d)/Users/$")


def _check_account(account: Candidate) -> Confidence | None:
    is_route = _ID_OR_PAGE.fullmatch(account.value) or _USERS_OF_AN_API.search(account.before)
    if is_route or account.value.lower() in _SHARED_ACCOUNTS or not is_real(account.value):
        return None
    return Confidence.MEDIUM


def _rate_handle(value: str) -> Confidence | None:
    if re.fullmatch(r"[^\W\d_][\w.]{3,30}", value) and value.lower() not in _COMMON_LOGINS:
        return Confidence.LOW
    return None


DETECTORS = (
    *(ShapeDetector(USER_NAME, pattern, _check_account, reads_digits=NO_DIGITS) for pattern in _HOME_FOLDERS),
    NameDetector(
        USER_NAME,
        names="user ?name|nick(?: ?name)?|screen name|handle",
        cues="name|nick",
        find=whole_value(_rate_handle),
        reads_digits=NO_DIGITS,
    ),
)
