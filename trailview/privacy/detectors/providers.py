"""The keys and tokens that widely used providers issue."""

from __future__ import annotations

from trailview.model.privacy import Kind
from trailview.privacy.detectors.api import TOKENS, ShapeDetector
from trailview.privacy.detectors.checks import check_token

_AZURE_KEY = Kind("Azure key", "KEY")

_SHAPES = {
    Kind("AWS key", "KEY"): (
        r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",
        r"ABSK[A-Za-z0-9+/]{100,}=*",
        r"amzn\.mws\.[0-9a-f-]{36}",
    ),
    Kind("Google key", "KEY"): (
        r"AIza[\w-]{35}",
        r"ya29\.[\w.-]{20,}",
        r"GOCSPX-[\w-]{24,}",
        r"1//0[\w-]{40,}",
        r"AAAA[\w-]{7}:APA91b[\w-]{100,}",
    ),
    _AZURE_KEY: (
        r"[\w~.]{3}\dQ~[\w~.-]{31,34}",
        r"[[:alnum:]]{52}JQQJ9[[:alnum:]]{27,}",
    ),
    Kind("cloud key", "KEY"): (
        r"do[opr]_v1_[0-9a-f]{64}",
        r"LTAI[[:alnum:]]{12,20}\b",
        r"AKID[[:alnum:]]{32}",
        r"HRKU-[\w-]{30,}",
        r"fo1_[\w-]{40,}",
        r"fm[12][ar]?_[\w+/=-]{60,}",
        r"nf[pcoub]_[[:alnum:]]{36}",
        r"vc[pikar]_[[:alnum:]]{24,}",
        r"rnd_[[:alnum:]]{24,}",
        r"sbp_[0-9a-f]{40}",
        r"sb_secret_[\w-]{20,}",
        r"pscale_(?:tkn|pw|oauth)_[\w=.-]{32,}",
        r"dapi[0-9a-f]{32}",
        r"v1\.0-[0-9a-f]{24}-[0-9a-f]{100,}",
        r"cf(?:k|ut|at)_[[:alnum:]]{40,}",
        r"tskey-[a-z]+-[\w-]{20,}",
        r"pul-[0-9a-f]{40}",
        r"[[:alnum:]]{14}\.atlasv1\.[\w-]{60,}",
    ),
    Kind("vault token", "TOKEN"): (
        r"hv[sbr]\.[\w-]{24,}",
        r"dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}",
        r"ops_eyJ[\w+/=-]{60,}",
        r"AGE-SECRET-KEY-1[A-Z0-9]{58}",
    ),
    Kind("GitHub token", "TOKEN"): (
        r"gh[pousr]_[[:alnum:]]{30,}",
        r"github_pat_\w{40,}",
    ),
    Kind("GitLab token", "TOKEN"): (
        r"gl(?:pat|ptt|rt|dt|ft|cbt|oas|soat|imt|agent)-[\w.-]{19,}\w",
        r"GR1348941[\w-]{20}",
    ),
    Kind("Atlassian token", "TOKEN"): (
        r"AT(?:ATT|CTT)3[\w=-]{40,}",
        r"ATBB[[:alnum:]]{28,}",
        r"BBDC-[\w+/]{40,}",
    ),
    Kind("registry token", "TOKEN"): (
        r"npm_[[:alnum:]]{36}",
        r"pypi-AgE[\w-]{40,}",
        r"rubygems_[0-9a-f]{48}",
        r"dckr_(?:pat|oat)_[\w-]{24,}",
        r"oy2[a-z0-9]{43}",
        r"AKCp[[:alnum:]]{60,}",
        r"CCIPAT_\w{40,}",
        r"bkua_[0-9a-f]{40}",
        r"sq[upa]_[0-9a-f]{40}",
    ),
    Kind("Stripe key", "KEY"): (
        r"[sr]k_(?:live|test|prod)_[[:alnum:]]{16,}",
        r"whsec_[A-Za-z0-9+/=]{24,}",
        r"(?:pi|seti)_[[:alnum:]]{14,}_secret_[[:alnum:]]{14,}",
    ),
    Kind("payment key", "KEY"): (
        r"sq0(?:atp|csp)-[\w-]{22,}",
        r"EAAA[\w-]{56,}",
        r"access_token\$(?:production|sandbox)\$\w+\$[0-9a-f]{32}",
        r"rzp_(?:live|test)_[[:alnum:]]{14,}",
        r"shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}",
        r"access-(?:production|development|sandbox)-[0-9a-f-]{36}",
        r"FLWSECK(?:_TEST)?-\w{12,}(?:-X)?",
        r"pdl_(?:live|sdbx)_apikey_\w{30,}",
    ),
    Kind("Slack token", "TOKEN"): (
        r"xox[abeoprs][.-][\w.-]{18,}\w",
        r"xapp-\d-[\w-]{20,}",
    ),
    Kind("messaging key", "KEY"): (
        r"SG\.[\w-]{16,32}\.[\w-]{30,}",
        r"SK[0-9a-f]{32}\b",
        r"key-[0-9a-f]{32}\b",
        r"[0-9a-f]{32}-us\d\d?\b",
        r"x(?:key|smtp)sib-[0-9a-f]{64}-[[:alnum:]]{16}",
        r"(?:bot)?\d{8,10}:AA[\w-]{32,}",
        r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}",
        r"re_[[:alnum:]]{8}_[[:alnum:]]{24}",
        r"EAA[B-Z][[:alnum:]]{80,}",
    ),
    Kind("model provider key", "KEY"): (
        r"sk-(?:ant|proj|svcacct|admin|or|lf)-[\w-]{20,}",
        r"sk-[[:alnum:]]{32,}",
        r"hf_[[:alnum:]]{30,}",
        r"gsk_[[:alnum:]]{40,}",
        r"r8_[[:alnum:]]{32,}",
        r"pplx-[[:alnum:]]{40,}",
        r"xai-[[:alnum:]]{40,}",
        r"nvapi-[\w-]{40,}",
        r"lsv2_(?:pt|sk)_\w{32,}",
        r"pcsk_\w{40,}",
        r"tvly-[\w-]{24,}",
    ),
    Kind("service token", "TOKEN"): (
        r"lin_(?:api|oauth)_[[:alnum:]]{32,}",
        r"ntn_[[:alnum:]]{40,}",
        r"secret_[[:alnum:]]{43}",
        r"PMAK-[0-9a-f]{24}-[0-9a-f]{34}",
        r"sntry[su]_[\w+/=]{40,}",
        r"gl(?:sa|c)_[\w+/=]{32,}",
        r"NR(?:AK|II|AA)-[\w-]{27,}",
        r"pat[[:alnum:]]{14}\.[0-9a-f]{64}",
        r"pat-(?:na|eu)\d-[0-9a-f-]{36}",
        r"figd_[\w-]{36,}",
        r"sl\.(?:u\.)?[\w-]{100,}",
        r"phx_[[:alnum:]]{40,}",
        r"CFPAT-[\w-]{40,}",
        r"dt0c01\.[A-Z0-9]{24}\.[A-Z0-9]{64}",
        r"sk\.eyJ[\w-]{20,}\.[\w-]{20,}",
    ),
}
_CUES = {_AZURE_KEY: r"\dQ~|JQQJ9"}  # For shapes whose fixed part comes late.
_WORD_START = "(?:^|[^[:alnum:]])"

DETECTORS = tuple(
    ShapeDetector(kind, f"{_WORD_START}({'|'.join(shapes)})", check_token, reads_digits=TOKENS, cue=_CUES.get(kind))
    for kind, shapes in _SHAPES.items()
)
