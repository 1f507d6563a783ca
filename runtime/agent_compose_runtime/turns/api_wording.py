"""How model APIs and networks word their failures, whichever CLI passes them on."""

from agent_compose_runtime.providers.outcomes import Wording

_TOO_LONG = (
    r"(prompt|input|conversation) (is )?too long|context[_ ](length|window|size|limit)|maximum prompt length"
    r"|request[_ ]too[_ ]large|input token count|exceeded model token limit|range of input length"
    r"|reduce the length of the messages"
)
_FILTERED = (
    r"content[_ ](filter|management policy|policy|exists risk)|usage policy|\bflagged\b|inappropriate content"
    r"|sensitive content|considered high risk|data_?inspection_?failed|blocked due to|敏感内容"
)
_MALFORMED = r"invalid_request_error|invalid_argument|invalid_prompt|validation ?(exception|error)"
_BAD_HISTORY = r"\b(images?|pdf|rejected|tool_use|tool (call|output)|thinking|encrypted content)\b"
#: The API will not take what it was sent. Codex gives the bare body of an HTTP 400, and of no other status.
REFUSAL = rf"{_TOO_LONG}|{_FILTERED}|{_MALFORMED}|{_BAD_HISTORY}|(?m:^\{{\")"

#: The key is good, and works for other models.
_MODEL_DENIED = (
    r"(not|n't) have access to (the )?model|model is not available in your|must be verified to (use|stream|generate)"
)
_LONG_LIMIT = (
    r"\blimit: 0(?![\d.])|(tokens?|requests?|models)[_ -]?per[_ -]?(day|month)|\b[TR]PD\b"
    r"|\b(daily|weekly|monthly) (\w+ ){0,2}(quota|limit|allowance)|(hour|week|month|free) allocated quota"
)
_SHORT_LIMIT = (
    r"per[_ -]?(min|second)|\b([TR]PM|QPS)\b|(retry|try again|reset) (in|after) [\d.]{1,6} ?(m?s|seconds?)\b"
    r"|concurren(cy|t[_ ]requests)|in-flight requests|not your usage limit"
    # Alibaba's limit on tokens a minute, which it also words exactly like OpenAI's spent quota.
    r"|allocated quota exceeded|error-code#token-limit"
)
_SPENT = (
    r"insufficient[_ ](\w+[_ ])?(quota|credit|balance|funds)|exceeded[_ ](your )?current[_ ](token )?quota"
    r"|usage[_ ]?limit|spend(ing)? (limit|cap)|plan and billing|billing[_ ](details|hard[_ ]limit|not[_ ]active|error)"
    r"|requires billing|billing (is |has been )?(disabled|not enabled)|payment required|no payment method"
    r"|(credit|account) balance|(out of|more|any|available|prepayment|no) credits|credits? (limit|exhausted)"
    r"|exceeded your .{0,30}credits"
    r"|key limit exceeded|budget[_ ](has been |limit )?exceeded|out of budget|quota (is |has been )?(exhausted|used up)"
    r"|(exhausted|used up) your .{0,30}(quota|capacity|credits)|free (tier|quota).{0,30}(exhausted|exceeded)"
    r"|arrear|in good standing|overdue|(plan|package|subscription) has expired|usage_not_included"
    r"|upgrade to Plus|余额不足|欠费|请充值|使用上限|额度(不足|已?用[尽完])|套餐已到期"
)
_BAD_CREDENTIALS = (
    r"(invalid|incorrect|missing|no|expired)[_ ](x-)?api[_ -]?key|no (auth )?credentials|invalid subscription key"
    r"|api[_ -]?key[_ ](is |was |has )?(been )?(not valid|not found|invalid|missing|expired|revoked|reported as leaked)"
    r"|(invalid|expired) (\w+ )?(bearer|access|auth|authentication|oauth) token|invalid_grant|token refresh failed"
    r"|(oauth|access|refresh|security|authentication|sso) token.{0,40}(expired|revoked|invalid)"
    r"|could not load .{0,20}credentials|credentials (are |have )?(expired|invalid)"
    r"|(organization|account) (has been|is|was) (disabled|deactivated|restricted|suspended|locked)"
    r"|credential is only authorized for|令牌已过期|身份验证失败"
)

#: Phrases that say more than a status does. A spent quota and a passing limit share HTTP 429, and many of their words.
PHRASES: Wording = (
    ("other", rf"{_TOO_LONG}|{_FILTERED}|disk quota|self.signed cert|certificate (verif|has|is not|hostname)"),
    ("other", rf"issuer certificate|verify the first certificate|{_MODEL_DENIED}|invalid schema for"),
    ("other", r"requires more system memory"),
    ("quota", _LONG_LIMIT),
    ("transient", _SHORT_LIMIT),
    ("quota", _SPENT),
    ("authentication", _BAD_CREDENTIALS),
    ("transient", r"rate[_ -]?limit|too many requests"),
    # A firewall's page may be about this one request.
    ("other", r"\b403\b.{0,40}(<html|<!doctype|blocked by)"),
)

_BUSY = (
    r"rate[_ -]?limit|too[_ ]many[_ ]requests|throttl|slow[_ ]down|increased too quickly|overloaded|high (demand|load)"
    r"|(at|no) capacity|capacity exceeded|resource[_ ]?(has been )?exhausted|quota exceeded for|\bbusy\b"
    r"|is currently loading|稍后[再重]试|并发|频率|繁忙|负载|访问量过大"
)
_SERVER_FAULT = (
    r"unavailable|internal[_ ]?(server[_ ]?)?(error|exception)|server[_ ]error|server had an error|bad gateway"
    r"|deadline[_ ]e|provider returned (an )?error|upstream[_ ](error|connect|request|stream)|empty response"
    r"|error occurred while processing|(retry|try) (your|the) request|try again (later|shortly|in a)|retry shortly"
    r"|(?<![\w.:/-])(429|50[0234]|529)(?![\w/-]|[.,]\d)"
)
_NETWORK_FAULT = (
    r"timed? ?out|(unable to|cannot|failed to) connect|connection[_ ](error|failed|reset|refused|closed|lost|dropped)"
    r"|network[_ ]error|fetch failed|failed to fetch|error sending request|socket.{0,20}(hang up|closed|error)"
    r"|stream.{0,20}(disconnected|ended|closed|interrupted|failed|error)|other side closed|premature close"
    r"|\bterminated\W*$|unexpected eof|broken pipe|getaddrinfo|网络错误"
    r"|\b(ECONN(RESET|REFUSED|ABORTED)|ETIMEDOUT|EPIPE|EAI_AGAIN|ENOTFOUND|E(NET|HOST)UNREACH)\b"
)

#: Looser words, which count only where there is no status.
HINTS: Wording = (
    ("other", _MALFORMED),
    ("transient", f"{_BUSY}|{_SERVER_FAULT}|{_NETWORK_FAULT}"),
    ("quota", r"quota (is |has been )?exceeded"),
    (
        "authentication",
        r"\bunauthori[sz]ed\b|unauthenticated|authentication[_ ](error|fail|required)|failed to authenticate"
        r"|invalid authentication|not (logged|signed) in|run /login|(?-i:PERMISSION_DENIED)|permission_error",
    ),
)
