# Failure messages by provider and kind. Those of `vendors` are the model APIs' own, which OpenCode and Pi pass on.
# The wording follows the CLIs' sources and the vendors' documentation, or is model-written after it. The kinds are model-labelled.
claude:
  transient:
  - Opus is experiencing high load, please use /model to switch to Sonnet
  - 'API Error: Request rejected (429) · this may be a temporary capacity issue. If it persists, check https://status.claude.com.'
  - 'API Error: Request rejected (429) · This request would exceed your organization''s rate limit of 30,000 input tokens per minute'
  - 'API Error: Connection closed mid-response. The response above may be incomplete.'
  - 'API Error: Response stalled mid-stream. The response above may be incomplete.'
  - 'API Error: The response stream was malformed. The response above may be incomplete.'
  - 'API Error: Connection closed while thinking, before producing a response. Try again.'
  - 'API Error: Your computer went to sleep before a response was produced'
  - 'API Error: Connection to the API was lost (EPIPE). This is usually temporary — try again.'
  - 'API Error: Connection interrupted by system sleep'
  - 'API Error: No response from API'
  - 'API Error: Stream idle timeout - partial response received'
  - 'API Error: API returned an empty or malformed response (HTTP 200) — check for a proxy or gateway intercepting the request'
  - 'API Error: 500 Internal server error. This is a server-side issue, usually temporary — try again in a moment.'
  - 'API Error: Unable to connect to API (ConnectionRefused)'
  - 'API Error: Can''t reach the API server — check your network (ENOTFOUND)'
  - Authentication error · This may be a temporary network issue, please try again
  - Could not refresh your login because another Claude Code process is refreshing it (or exited mid-refresh) · Try again in a minute
  - 'API Error: Request rejected (429) · spend limit unavailable'
  - 'API Error: Server is temporarily limiting requests (not your usage limit) · Rate limited'
  - 'API Error: Repeated 529 Overloaded errors. The API is at capacity'
  - Request timed out
  - 'API Error: Server error mid-response. The response above may be incomplete.'
  - 'API Error: Response stalled while thinking, before producing a response. Try again.'
  - 'API Error: Unable to connect to API (ECONNRESET)'
  quota:
  - You've hit your session limit · resets 3:45pm
  - You've hit your limit · resets 1am (Europe/Paris)
  - You've hit your org's monthly spend limit
  - You've hit your team's shared budget
  - You've reached your Fable 5 limit. /model to switch models.
  - You're out of usage credits. /model to switch models.
  - Your org is out of usage · add funds to continue
  - Your seat type doesn't include extra usage
  - This service is disabled for your org
  - Fable 5 requires usage credits. /model to switch models.
  - 'API Error: Usage credits required for 1M context · run /usage-credits to turn them on, or /model to switch to standard context'
  - Claude AI usage limit reached|1760000400
  - 5-hour limit reached ∙ resets 2pm
  - Credit balance is too low
  - 'API Error: 400 You have reached your specified API usage limits. You will regain access on 2027-01-01 at 00:00 UTC.'
  - This request exceeds your group's budget. Ask your organization's admins to raise it
  - You've hit your monthly spend limit. Run /usage-credits
  - You're out of extra usage · resets 3pm (UTC)
  - Your usage allocation has been disabled by your admin
  - Your group's usage limit is set to $0
  authentication:
  - OAuth token revoked · Please run /login
  - Login expired · Please run /login
  - 'Failed to authenticate: OAuth session expired and could not be refreshed'
  - 'Failed to authenticate. API Error: 401 Invalid authentication credentials'
  - Your account does not have access to Claude. Please login again or contact your administrator.
  - Your ANTHROPIC_API_KEY belongs to a disabled organization · Update or unset the environment variable
  - Your organization has disabled Claude subscription access for Claude Code · Use an Anthropic API key instead, or ask your admin to enable access
  - Your apiKeyHelper script is failing · This usually means you need to re-authenticate with your provider
  - 'Your account is on hold and can''t use Claude Code. View details or appeal: https://claude.ai/restricted'
  - AWS credentials expired or invalid
  - Invalid auth token · Fix external auth token
  - 'API Error: Could not load credentials from any providers'
  - 'API Error: 400 This organization has been disabled.'
  - Not logged in · Please run /login
  - Invalid API key · Fix external API key
  - This organization has been disabled. If you think this is a mistake, contact your admin or Claude support.
  other:
  - Prompt is too long
  - 'Prompt is too long · automatic compaction failed: Request timed out'
  - Context limit reached · /compact or /clear to continue
  - 'API Error: Claude''s response exceeded the 64000 output token maximum. To configure this behavior, set the CLAUDE_CODE_MAX_OUTPUT_TOKENS environment variable.'
  - 'API Error: 400 due to tool use concurrency issues.'
  - 'API Error: 400 Invalid value for max_tokens: 500.'
  - 'API Error: Claude Code is unable to respond to this request, which appears to violate our Usage Policy. Try rephrasing the request'
  - There's an issue with the selected model (opus-9). It may not exist or you may not have access to it.
  - Claude Opus is not available with the Claude Pro plan. If you have updated your subscription plan recently, run /logout and /login for the plan to take effect.
  - Auto mode is unavailable for your plan
  - 'API Error: Unable to connect to API: Self-signed certificate detected. Check your proxy or corporate SSL certificates'
  - Request too large (max 32MB). Accumulated images and attachments in the conversation pushed the request over the limit.
  - 'API Error: 400 Output blocked by content filtering policy'
codex:
  transient:
  - 'exceeded retry limit, last status: 429 Too Many Requests'
  - Selected model is at capacity. Please try a different model.
  - Policy-restricted capacity is unavailable. Please try again later.
  - 'stream disconnected before completion: error sending request for url (http://127.0.0.1:38137/v1/responses)'
  - 'stream disconnected before completion: Rate limit reached for gpt-5 in organization org-1 on tokens per min (TPM): Limit 30000, Used 29401, Requested 900. Please try again in 602ms. Visit https://platform.openai.com/account/billing'
  - 'Error while reading the server response: error decoding response body'
  - 'Connection failed: error sending request'
  - request timed out
  - internal error; agent loop died unexpectedly
  - 'unexpected status 502 Bad Gateway: Unknown error, url: https://example.com/billing/v1/responses'
  - 'unexpected status 503 Service Unavailable: auth_unavailable: no auth available'
  - 'unexpected status 520 <unknown status code>: <html>'
  - We're currently experiencing high demand, which may cause temporary errors.
  - 'stream disconnected before completion: stream closed before response.completed'
  quota:
  - Quota exceeded. Check your plan and billing details.
  - You’ve hit your usage limit. Try again in 3 days.
  - You've hit your usage limit for codex_other. Switch to another model now, or try again later.
  - Your workspace is out of credits. Add credits to continue.
  - 'To use Codex with your ChatGPT plan, upgrade to Plus: https://chatgpt.com/explore/plus.'
  - 'unexpected status 402 Payment Required: {"detail":{"code":"deactivated_workspace"}}'
  - 'stream disconnected before completion: Your account is not active, please check your billing details on our website.'
  - You've hit your usage limit. Upgrade to Pro (https://chatgpt.com/explore/pro), visit https://chatgpt.com/settings/usage to purchase more credits
  - You hit your spend cap set in your workspace. Increase your spend cap to continue.
  authentication:
  - 'unexpected status 401 Unauthorized: Incorrect API key provided: dummy., url: http://127.0.0.1:45289/v1/responses'
  - 'exceeded retry limit, last status: 401 Unauthorized'
  - Your access token could not be refreshed because your refresh token was already used. Please log out and sign in again.
  - 'unexpected status 403 Forbidden: Country, region, or territory not supported'
  - Your access token could not be refreshed. Please log out and sign in again.
  - 'Missing environment variable: `OPENAI_API_KEY`.'
  other:
  - '{"error": {"message": "Unknown parameter: timeout", "type": "invalid_request_error"}}'
  - '{"type":"error","status":400,"error":{"type":"invalid_request_error","message":"Invalid schema for function ''billing'': ''authentication'' is required."}}'
  - '{"detail":"The ''gpt-9'' model is not supported when using Codex with a ChatGPT account."}'
  - 'stream disconnected before completion: Incomplete response returned, reason: max_output_tokens'
  - 'stream disconnected before completion: Your input exceeds the context window of this model.'
  - 'stream disconnected before completion: Request too large for gpt-5 in organization org-1 on tokens per min (TPM): Limit 30000, Requested 40100.'
  - 'Invalid prompt: your prompt was flagged as potentially violating our usage policy. Please try again with a different prompt'
  - This content was flagged for possible cybersecurity risk.
  - 'unexpected status 404 Not Found: Model not found, url: http://127.0.0.1:401/v1/responses'
  - agent thread limit reached
  - 'unexpected status 403 Forbidden: <html><title>Just a moment</title>'
  - shared rollout token budget exhausted
  - 'Fatal error: Disk quota exceeded (os error 122)'
  - Codex ran out of room in the model's context window. Start a new thread or clear earlier history before retrying.
  - 'stream disconnected before completion: Incomplete response returned, reason: content_filter'
gemini:
  transient:
  - '[API Error: An internal error has occurred.]'
  - '[API Error: {"error":{"code":502,"message":"Try later"}}]'
  - '[API Error: {"error":{"code":429,"message":"Resource has been exhausted (e.g. check quota).","status":"RESOURCE_EXHAUSTED"}}]'
  - '[API Error: {"error":{"code":499,"message":"The operation was cancelled.","status":"CANCELLED"}}]'
  - '[API Error: Resource exhausted. Please try again later.] Please wait and try again later. To increase your limits, request a quota increase through Vertex, or switch to another /auth method'
  - '[API Error: You have exhausted your capacity on this model. Your quota will reset after 2s.]'
  - '[API Error: You exceeded your current quota, please check your plan and billing details. * Quota exceeded for metric: generativelanguage.googleapis.com/generate_content_free_tier_requests, limit: 2 Please retry in 41.2s.]'
  - '[API Error: exception TypeError: fetch failed sending request]'
  - '[API Error: Premature close]'
  - '[API Error: Incomplete JSON segment at the end]'
  - 'Invalid stream: The model returned an empty response or malformed tool call.'
  - Model stream ended without a finish reason.
  - The model returned an empty response with no text or thoughts. This may be a transient API issue; please try again.
  - 'RetryableQuotaError: No capacity available for model gemini-3-pro-image on the server'
  - '[API Error: {"error":{"code":503,"message":"The model is overloaded. Please try again later.","status":"UNAVAILABLE"}}]'
  quota:
  - 'TerminalQuotaError: You exceeded your current quota. Please retry in 3600s.'
  - '[API Error: You have exhausted your daily quota on this model.]'
  - '[API Error: You have exhausted your capacity on this model. Your quota will reset after 21h4m3s.]'
  - '[API Error: You exceeded your current quota. * Quota exceeded for metric: generate_content_free_tier_requests, limit: 0 Please retry in 12s.]'
  - '[API Error: {"error":{"code":429,"message":"Quota exceeded for quota metric ''Gemini 2.5 Pro Requests'' and limit ''Requests per day per user''","status":"RESOURCE_EXHAUSTED"}}]'
  - '[API Error: {"error":{"code":429,"message":"Your prepayment credits are depleted.","status":"RESOURCE_EXHAUSTED"}}]'
  - '[API Error: {"error":{"code":429,"message":"Your project has exceeded its monthly spending cap.","status":"RESOURCE_EXHAUSTED"}}]'
  - '[API Error: {"error":{"code":403,"message":"This API method requires billing to be enabled.","status":"PERMISSION_DENIED"}}]'
  authentication:
  - '[API Error: {"error":{"code":403,"message":"The caller does not have permission"}}]'
  - '[API Error: {"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]'
  - '[API Error: {"error":{"code":400,"message":"API Key not found. Please pass a valid API key.","status":"INVALID_ARGUMENT"}}]'
  - '[API Error: Your API key was reported as leaked. Please use another API key. (Status: PERMISSION_DENIED)]'
  - '[API Error: {"error":"invalid_grant","error_description":"reauth related error (invalid_rapt)"}]'
  - 'Please set an Auth method in your settings.json or specify one of the following environment variables before running: GEMINI_API_KEY'
  - When using Gemini API, you must specify the GEMINI_API_KEY environment variable.
  - '[API Error: {"error":{"code":400,"message":"API key expired. Please renew the API key.","status":"INVALID_ARGUMENT"}}]'
  other:
  - The model response was blocked due to safety settings.
  - Model response was truncated because it exceeded the token limit. Try using /compress to free up context space.
  - Reached max session turns for this session. Increase the number of turns by specifying maxSessionTurns in settings.json.
  - 'ModelNotFoundError: Requested entity was not found.'
  - '[API Error: {"error":{"code":400,"message":"User location is not supported for the API use.","status":"FAILED_PRECONDITION"}}]'
  - '[API Error: {"error":{"code":400,"message":"The input token count (1236488) exceeds the maximum number of tokens allowed (1048576).","status":"INVALID_ARGUMENT"}}]'
opencode:
  transient:
  - 'Cannot connect to API: ECONNREFUSED: Unable to connect.'
  - Connection reset by server
  - Response decompression failed
  - SSE read timed out
  - The socket connection was closed unexpectedly.
  - Provider is overloaded
  - database is locked
  quota:
  - Free usage exceeded, subscribe to Go
  - '401 Insufficient balance. Manage your billing here: https://opencode.ai/workspace/wrk_1/billing'
  - '401 No payment method. Add a payment method here: https://opencode.ai/workspace/wrk_1/billing'
  - 429 Weekly usage limit reached. It will reset in 2 days.
  authentication:
  - OpenAI API key is missing. Pass it using the 'apiKey' parameter or the OPENAI_API_KEY environment variable.
  - 'Token refresh failed: 400'
  - 'Unauthorized: request was blocked by a gateway or proxy. Your authentication token may be missing or expired'
  other:
  - The response was blocked by the provider's content filter
  - 'Model not found: acme/billing-401.'
  - 401 Model glm-9 not supported
  - 404 That model is unavailable
pi:
  transient:
  - terminated
  - Anthropic stream ended before message_stop
  - OpenAI Responses stream ended before a terminal response event
  - 'Provider finish_reason: network_error'
  - 'Provider finish_reason: error'
  - 'Provider stopped with: MALFORMED_RESPONSE'
  - 'Throttling error: Too many tokens, please wait before trying again.'
  - 'Server requested 120s retry delay (max: 60s)'
  - 'Codex error: Responses websocket connection limit reached (60 minutes). Create a new websocket connection to continue.'
  - 503 status code (no body)
  - Stream ended without finish_reason
  - WebSocket closed 1006
  - Connection error.
  - An error occurred while processing your request. You can retry your request, or contact us through our help center at help.openai.com if the error persists.
  quota:
  - You have hit your ChatGPT usage limit (plus plan). Try again in ~97 min.
  - '429: {"message":"You exceeded your current quota, please check your plan and billing details.","code":"insufficient_quota"}'
  authentication:
  - 'No API key for provider: anthropic'
  - No API key found for agent-compose. Use /login
  - 'No credentials for provider: amazon-bedrock'
  - Failed to extract accountId from token
  other:
  - 'Provider finish_reason: content_filter'
  - 'Provider stopped with: sensitive'
  - Request was aborted
  - 400 status code (no body)
vendors:
  transient:
  - Model is currently loading, estimated time 20s
  - 429 Rate limit reached. Please try again in 20s. Add a card at /account/billing.
  - '429 Requests to the ChatCompletions_Create Operation have exceeded token rate limit of your current OpenAI S0 pricing tier. Please retry after 6 seconds. Please go here: https://aka.ms/oai/quotaincrease'
  - 429 Too many tokens, please wait before trying again.
  - Your request rate is too high. Reduce the frequency of requests. Check your service quotas. ThrottlingException
  - 424 The system encountered an unexpected error during processing. Try your request again.
  - 429 google/gemma is temporarily rate-limited upstream. Please retry shortly, or add your own key
  - 402 This request would exceed your available credits given your current in-flight requests. Retry after in-flight requests settle
  - Provider returned error
  - 429 Service tier capacity exceeded for this model.
  - 429 Tokens per minute limit exceeded - too many tokens processed.
  - 403 API rate limit exceeded for user ID 1.
  - 498 Flex tier capacity exceeded
  - '429 Your account org-1 request reached organization max RPM: 20, please try again after 1 seconds'
  - 429 The engine is currently overloaded, please try again later
  - 429 High concurrency usage of this API, please reduce concurrency or contact customer service to increase limits
  - 429 您当前使用该API的并发数过高，请降低并发，或联系客服增加限额。
  - 该模型当前访问量过大，请您稍后再试
  - 429 concurrency allocated quota exceeded
  - '429 You exceeded your current quota, please check your plan and billing details. For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit'
  - Request rate increased too quickly. To ensure system stability, please adjust your client logic
  - 429 Quota exceeded for aiplatform.googleapis.com/online_prediction_concurrent_requests_per_base_model
  - '{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}'
  - '{"type":"error","error":{"type":"api_error","message":"Internal server error"}}'
  - 502 authentication service unavailable
  - 524 A timeout occurred
  - 'upstream connect error or disconnect/reset before headers. reset reason: connection termination'
  - getaddrinfo ENOTFOUND api.example.com
  - 429 Allocated quota exceeded, please increase your quota limit.
  - '429 Quota exceeded for aiplatform.googleapis.com/online_prediction_input_tokens_per_minute_per_base_model with base model: anthropic-claude-sonnet-4. Please submit a quota increase request.'
  quota:
  - You have exceeded your monthly included credits for Inference Providers.
  - 429 You exceeded your current quota, please check your plan and billing details.
  - 400 Billing hard limit has been reached
  - 400 Your credit balance is too low to access the Anthropic API.
  - 429 Too many tokens per day, please wait before trying again.
  - '429 Rate limit reached for model llama-3.3-70b on tokens per day (TPD): Limit 100000, Used 97875, Requested 3399. Please try again in 18m20.589s.'
  - '429 Rate limit exceeded: free-models-per-day. Add 10 credits to unlock 1000 free model requests per day'
  - 402 This request requires more credits, or fewer max_tokens. You requested up to 32000 tokens, but can only afford 401.
  - 403 Key limit exceeded (total limit). Manage it using https://openrouter.ai/settings/keys
  - 429 Your team has either used all available credits or reached its monthly spending limit.
  - 403 Your newly created team doesn't have any credits or licenses yet.
  - 429 Your account org-1 is suspended due to insufficient balance, please recharge your account
  - 403 Your account org-1 is not active, organization org-1 exceeded current quota, please check your plan and billing details
  - '429 Your account org-1 request reached organization TPD rate limit, current: 1526210, limit: 1500000'
  - 403 You've reached your usage limit for this billing cycle.
  - 429 Your account is in arrears, please recharge and try again
  - 429 Usage limit reached for 5 hour. Your limit will reset at 2026-12-26 03:00:00
  - 429 Weekly/Monthly Limit Exhausted. Your limit will reset at 2026-12-28 03:00:00
  - 429 Your GLM Coding Plan package has expired and is temporarily unavailable.
  - 429 已达到 5 小时的使用上限。您的限额将在 2026-12-26 03:00:00 重置。
  - 429 hour allocated quota exceeded.
  - 429 Free allocated quota exceeded.
  - 403 The free tier of the model has been exhausted.
  - '400 Budget has been exceeded! Current cost: 10.2, Max budget: 10.0'
  - insufficient balance (1008)
  - 402 Insufficient Balance
  - 429 余额不足或无可用资源包,请充值。
  - 400 Access denied, please make sure your account is in good standing.
  authentication:
  - This credential is only authorized for use with Claude Code and cannot be used for other API requests.
  - 401 No auth credentials found
  - 401 User not found.
  - '400 Incorrect API key provided: xa***yz. You can obtain an API key from https://console.x.ai.'
  - 'Authentication Fails, Your api key: ****abcd is invalid'
  - 403 The security token included in the request is expired
  - Access denied due to invalid subscription key or wrong API endpoint.
  - 400 Organization has been restricted. Please reach out to support if you believe this was in error.
  - 429 Your account has been locked, please contact customer service to unlock
  - '{"type":"error","error":{"type":"authentication_error","message":"invalid x-api-key"}}'
  other:
  - 403 Project `proj_1` does not have access to model `gpt-5`
  - 403 You don't have access to the model with the specified model ID.
  - 403 This model is not available in your region.
  - 403 Your organization must be verified to use the model `o3`.
  - 500 model requires more system memory (20 GiB) than is available (8 GiB)
  - Invalid schema for function 'rate_limit', since 'timeout' is not valid
  - '429 Request too large for gpt-4o in organization org-1 on tokens per min (TPM): Limit 30000, Requested 31538. The input or output tokens must be reduced in order to run successfully.'
  - '413 Request too large for model qwen3-32b on tokens per minute (TPM): Limit 6000, Requested 9000, please reduce your message size and try again.'
  - 403 meta-llama/llama-3 requires moderation on OpenInference. Your input was flagged for "harassment".
  - 400 Input data may contain inappropriate content.
  - 400 Content Exists Risk
  - 400 系统检测到输入或生成内容可能包含不安全或敏感内容
  - 400 This model's maximum context length is 128000 tokens. However, you requested 402 more.
  - 500 the request exceeds the available context size, try increasing it
  - '400 Invalid request: Your request exceeded model token limit: 262144'
  - 400 Provider returned error
  - 404 No endpoints found that support tool use.
  - '400 Invalid ''tools[3].function.name'': ''billing.authenticate per day'' does not match the pattern.'
  - cannot open /srv/billing/login.txt at line 401
  - cannot parse line 5031
  - 400 The response was filtered due to the prompt triggering Azure OpenAI's content management policy.
