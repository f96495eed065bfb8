"""Loopback servers that speak each provider's format, and refuse the requests that it refuses."""

import json

from tests.support.model_server import ModelServer, Refusal


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


class DeepSeek(ModelServer):
    model = "deepseek/deepseek-v4-flash"

    def broken_rule(self, call):
        kind = call.body.get("response_format", {}).get("type")
        fields = {"type": "invalid_request_error", "param": None, "code": "invalid_request_error"}
        if kind == "json_schema":
            return Refusal(400, "This response_format type is unavailable now", fields=fields)
        if kind == "json_object" and "json" not in (call.rules + call.text).lower():
            return Refusal(400, "Prompt must contain the word 'json' in some form.", fields=fields)
        return None


class AzureReasoning(ModelServer):
    """A deployment whose name doesn't show that it holds a reasoning model."""

    model, prefix, key_header = "azure/our-judge", "", "api-key"

    def broken_rule(self, call):
        def refused(param, code, message):
            return Refusal(400, message, fields={"type": "invalid_request_error", "param": param, "code": code})

        if "max_tokens" in call.body:
            said = "Unsupported parameter: 'max_tokens' is not supported with this model."
            return refused("max_tokens", "unsupported_parameter", f"{said} Use 'max_completion_tokens' instead.")
        if call.body.get("temperature", 1) != 1:
            return refused("temperature", "unsupported_value", "Only the default (1) value is supported.")
        return None


class OpenRouter(ModelServer):
    model = "openrouter/openai/gpt-5.4-mini"


class Anthropic(ModelServer):
    model, prefix, path, key_header = "anthropic/claude-haiku-4-5", "", "/v1/messages", "x-api-key"

    def messages(self, body):
        return _text(body["system"]), _text(body["messages"][0]["content"])

    def broken_rule(self, call):
        thinking = call.body.get("thinking", {})
        if "max_tokens" not in call.body:
            return Refusal(400, "max_tokens: Field required")
        if thinking.get("type", "disabled") == "disabled":
            return None
        if call.body.get("temperature", 1) != 1:
            return Refusal(400, "`temperature` may only be set to 1 when thinking is enabled.")
        if thinking.get("budget_tokens", 0) >= call.body["max_tokens"]:
            return Refusal(400, "`max_tokens` must be greater than `thinking.budget_tokens`.")
        if call.body.get("tool_choice", {}).get("type") in ("tool", "any"):
            return Refusal(400, "Thinking may not be enabled when tool_choice forces tool use.")
        return None

    def error(self, refusal):
        kind = {400: "invalid_request_error", 429: "rate_limit_error", 529: "overloaded_error"}[refusal.status]
        return {"type": "error", "error": {"type": kind, "message": refusal.message}}

    def response(self, call, said):
        content = [{"type": "text", "text": said.text}]
        if tool := call.body.get("tool_choice", {}).get("name"):
            content = [{"type": "tool_use", "id": "toolu_1", "name": tool, "input": json.loads(said.text)}]
        if "thinking" in call.body:
            content.insert(0, {"type": "thinking", "thinking": "Let me see.", "signature": "c2ln"})
        about = {"id": "msg_1", "type": "message", "role": "assistant", "model": call.body["model"]}
        usage = {"input_tokens": 200, "output_tokens": said.reply_tokens}
        return about | {"content": content, "stop_reason": "end_turn", "stop_sequence": None, "usage": usage}


class Gemini(ModelServer):
    model, prefix, path, key_header = "gemini/gemini-3.5-flash", "/v1beta", ":generateContent", "x-goog-api-key"

    def messages(self, body):
        return _text(body["system_instruction"]["parts"]), _text(body["contents"][0]["parts"])

    def error(self, refusal):
        return {"error": {"code": refusal.status, "message": refusal.message, **refusal.fields}}

    def response(self, call, said):
        candidate = {"content": {"role": "model", "parts": [{"text": said.text}]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 200, "candidatesTokenCount": 20, "totalTokenCount": 220}
        return {"candidates": [candidate], "usageMetadata": usage}


def gemini_quota(period, delay):
    details = [
        {
            "@type": "type.googleapis.com/google.rpc.QuotaFailure",
            "violations": [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}],
        },
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    message = "You exceeded your current quota, please check your plan and billing details."
    return Refusal(429, message, fields={"status": "RESOURCE_EXHAUSTED", "details": details})


class Ollama(ModelServer):
    """It cuts a prompt to its window without a word, and reports the tokens that it kept."""

    model, prefix, path = "ollama_chat/llama3.2", "", "/api/chat"

    def error(self, refusal):
        return {"error": refusal.message}

    def response(self, call, said):
        kept = min(len(call.rules + call.text) // 4, call.body["options"].get("num_ctx", 2048))
        about = {"model": call.body["model"], "created_at": "2026-01-01T00:00:00Z", "done": True, "done_reason": "stop"}
        counts = {"prompt_eval_count": kept, "eval_count": said.reply_tokens}
        return about | counts | {"message": {"role": "assistant", "content": said.text}}
