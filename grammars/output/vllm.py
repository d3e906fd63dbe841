"""The life of a vLLM engine, 0.4 to 0.35: start, phases, answers and stop. Its errors are in signatures/vllm.py."""

import pyparsing as pp

from grammars.meaning import Cause, EnginePhase, OutputRole
from grammars.pieces import DECIMAL, END, NUMBER, START, WORD, either
from grammars.rule import Rule

_VERSION = pp.Regex(r"[0-9][0-9A-Za-z.+_-]*")("version")
_POST = '"POST /' + pp.Regex(r'[^ ]* HTTP/[0-9.]+" ')

TRACEBACK_FRAME = Rule(
    "vllm_frame",
    either("/vllm/entrypoints/", "/vllm/engine/", "/vllm/v1/engine/") + pp.Regex(r'[^"]*", line '),
    ['  File "/usr/lib/python3.12/dist-packages/vllm/entrypoints/cli/main.py", line 54, in main'],
    ['  File "/home/a/vllm/client.py", line 5, in main'],
    means=EnginePhase.ENGINE_FRAME,
)

RULES = [
    Rule(
        "vllm_server_version",
        either(
            "vLLM API server version " + _VERSION,
            "vLLM server version " + _VERSION + pp.Opt(", serving model " + WORD("model")),
            "█  version " + _VERSION,
        ),
        ["vLLM API server version 0.6.3.post1", "vLLM server version 0.19.1, serving model a/b", "▀ █  version 0.17.0"],
        ["vLLM API server version unknown"],
        means=EnginePhase.ENGINE_STARTING,
    ),
    Rule(
        "vllm_batch_version",
        "vLLM batch processing API version " + _VERSION,
        ["vLLM batch processing API version 0.10.2"],
        ["vLLM batch processing"],
        means=EnginePhase.ENGINE_STARTING,
    ),
    Rule(
        "vllm_model",
        "█  model   " + WORD("model"),
        ["█     █  model   /models/Llama-3.1-8B"],
        ["model   /models/Llama-3.1-8B"],
        means=EnginePhase.ENGINE_SETTING,
    ),
    Rule(
        "vllm_loading",
        either("Starting to load model ", "Using model weights format "),
        ["Starting to load model /models/Llama-3.1-8B..."],
        ["Starting to load data..."],
        means=EnginePhase.ENGINE_LOADING,
    ),
    Rule(
        "vllm_arguments",
        either("non-default args: ", START + "args: Namespace")
        + pp.Opt(pp.Regex(r".*[{( ](?:'model': |model=)'") + pp.Regex(r"[^']+")("model"))
        + pp.Opt(pp.Regex(r".*[ ']tensor_parallel_size(?:': |=)") + NUMBER("parallel_size")),
        ["non-default args: {'model': 'a/b', 'tensor_parallel_size': 4}", "args: Namespace(port=1, model='a/b')"],
        ["default args: {}"],
        means=EnginePhase.ENGINE_SETTING,
    ),
    Rule(
        "vllm_engine_config",
        pp.Regex(r"Initializing an? (?:V[01] )?")
        + "LLM engine (v"
        + _VERSION
        + pp.Opt(") with config: model='" + pp.Regex(r"[^']+")("model"))
        + pp.Opt(pp.Regex(r".* max_seq_len=") + NUMBER("context_length"))
        + pp.Opt(pp.Regex(r".* tensor_parallel_size=") + NUMBER("parallel_size")),
        ["Initializing a V1 LLM engine (v0.9.2) with config: model='a/b', max_seq_len=8192, tensor_parallel_size=2"],
        ["Dumping input data for V1 LLM engine (v0.9.2) with config: model='a/b'"],
        means=EnginePhase.ENGINE_STARTING,
    ),
    Rule(
        "vllm_context_length",
        "Using max model len " + NUMBER("context_length"),
        ["Using max model len 8192"],
        ["Using max model len auto"],
        means=EnginePhase.ENGINE_SETTING,
    ),
    Rule(
        "vllm_loading_shards",
        " checkpoint shards: " + pp.Regex(r" *[0-9]+% Completed \| ") + pp.Regex(r"[0-9]+/[0-9]+")("detail"),
        ["Loading safetensors checkpoint shards:  25% Completed | 1/4 [00:03<00:09,  1.25it/s]"],
        ["Loading checkpoint shards:  25%|##   | 1/4"],
        means=EnginePhase.ENGINE_LOADING,
    ),
    Rule(
        "vllm_weights_loaded",
        either("Loading model weights took ", "Model loading took ") + DECIMAL("gigabytes"),
        ["Model loading took 14.99 GiB memory and 12.5 seconds", "Loading model weights took 14.99 GB"],
        ["Model loading took long"],
        means=EnginePhase.ENGINE_SIZING,
    ),
    Rule(
        "vllm_cache_sized",
        either("# GPU blocks: ", "# cuda blocks: ", "GPU KV cache size: ", "Graph capturing finished in "),
        ["GPU KV cache size: 94,784 tokens", "# GPU blocks: 2781, # CPU blocks: 2048"],
        ["GPU KV cache usage: 3.1%"],
        means=EnginePhase.ENGINE_WARMING,
    ),
    Rule(
        "vllm_engine_built",
        pp.Literal("init engine (profile, create kv cache, warmup model) took "),
        ["init engine (profile, create kv cache, warmup model) took 31.2 seconds"],
        ["init engine"],
        means=EnginePhase.ENGINE_BUILT,
    ),
    Rule(
        "vllm_listening",
        either("Starting vLLM API server ", "Starting vLLM server on "),
        ["Starting vLLM API server 0 on http://0.0.0.0:8000"],
        ["Starting vLLM soon"],
        means=EnginePhase.ENGINE_READY,
    ),
    Rule(
        "server_ready",
        "Application startup complete." + END,
        ["Application startup complete."],
        ["Waiting for application startup."],
        means=EnginePhase.ENGINE_READY,
    ),
    Rule(
        "vllm_answered",
        _POST + "200",
        ['127.0.0.1:52856 - "POST /v1/chat/completions HTTP/1.1" 200 OK'],
        ['127.0.0.1:52856 - "GET /health HTTP/1.1" 200 OK'],
        means=EnginePhase.ENGINE_SERVING,
        shows_work=True,
    ),
    Rule(
        "vllm_refused",
        _POST + pp.Regex(r"[45][0-9]{2}")("code"),
        ['127.0.0.1:52856 - "POST /v1/completions HTTP/1.1" 400 Bad Request'],
        ['127.0.0.1:52856 - "GET /favicon.ico HTTP/1.1" 404 Not Found'],
        means=EnginePhase.ENGINE_SERVING,
    ),
    Rule(
        "vllm_generating",
        "Avg generation throughput: " + pp.Regex(r"[1-9]|0\.[1-9]"),
        ["Engine 000: Avg prompt throughput: 0.0 tokens/s, Avg generation throughput: 615.9 tokens/s"],
        ["Engine 000: Avg prompt throughput: 0.0 tokens/s, Avg generation throughput: 0.0 tokens/s"],
        means=EnginePhase.ENGINE_SERVING,
    ),
    Rule(
        "vllm_batch_written",
        either("Running batch: 100% Completed", "Uploading outputs to "),
        ["Running batch: 100% Completed | 1000/1000 [16:40<00:00,  1.00req/s]"],
        ["Writing outputs to local file results.jsonl"],  # newer releases say this before the first request
        means=EnginePhase.ENGINE_FINISHED,
        cause=Cause.SUCCESS,
        summary="vLLM ran the whole batch.",
    ),
    Rule(
        "vllm_batch_running",
        "Running batch: " + pp.Regex(r" *[0-9]+% Completed \| ") + pp.Regex(r"[0-9]+/[0-9]+")("progress"),
        ["Running batch:  12% Completed | 120/1000 [02:00<14:40,  1.00req/s]"],
        ["Running batch: 12"],
        means=EnginePhase.ENGINE_SERVING,
        shows_work=True,
    ),
    Rule(
        "vllm_stopping",
        either(
            "Shutting down FastAPI HTTP server.",
            "[shutdown] API server: shutdown triggered",
            "[shutdown] EngineCore: trigger received signal=",
            "KeyboardInterrupt: MQLLMEngine terminated",
        ),
        ["Shutting down FastAPI HTTP server.", "[shutdown] EngineCore: trigger received signal=SIGTERM"],
        ["Shutting down"],
        means=EnginePhase.ENGINE_STOP,
        cause=Cause.SUCCESS,
        summary="The server ran until it was told to stop.",
    ),
    Rule(
        "server_closed",
        "Application shutdown complete." + END,
        ["Application shutdown complete."],
        ["Waiting for application shutdown."],
        means=OutputRole.REMARK,
        cause=Cause.SUCCESS,
        summary="The server ran, and shut down with no error.",
    ),
    Rule(
        "vllm_request_error",
        either(
            "Error in preprocessing prompt inputs",
            "Error with model ",
            "Error in applying chat template",
            "Error in chat completion stream generator",
            "Error in completion stream generator",
            "Exception in ASGI application",
        ),
        ["Error in preprocessing prompt inputs", "Error with model object='error' message='No such model'"],
        ["Error in memory profiling."],
        means=OutputRole.SURVIVED,
    ),
]
