"""Why a vLLM engine would not start or died, and the wrappers that only say that it did."""

import pyparsing as pp

from grammars.pieces import DECIMAL, NUMBER, REST, START, either
from grammars.rule import Rule

_SIGNAL = pp.Regex(r"-(?:[4679]|8|11)")("code")

# Wrappers that quote the error which they wrap, and so must be tried before it.
QUOTING = [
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
    ),
    Rule(
        "vllm_request_too_long",
        either("maximum context length is ", "is longer than the maximum model length of ") + NUMBER("amount"),
        ["ValueError: This model's maximum context length is 4096 tokens. However, your request has 5000"],
        ["maximum context length is unknown"],
    ),
]

RULES = [
    Rule(
        "vllm_cache_too_small_estimated",
        either(
            "To serve at least one request with the model"
            + pp.Regex(r"s?'s max seq len \(")
            + NUMBER("wanted")
            + pp.Regex(r".*the estimated maximum model length is ")
            + pp.Regex(r"[1-9][0-9]*")("amount"),
            "The model's max seq len ("
            + NUMBER("wanted")
            + ") is larger than the maximum number of tokens that can be stored in KV cache ("
            + NUMBER("amount"),
        ),
        [
            "ValueError: To serve at least one request with the models's max seq len (131072), (16.00 GiB KV cache is "
            "needed. Based on the available memory, the estimated maximum model length is 40144.",
            "ValueError: The model's max seq len (32768) is larger than the maximum number of tokens that can be "
            "stored in KV cache (11200).",
        ],
        ["Maximum concurrency for 32,768 tokens per request: 1.2x"],
    ),
    Rule(
        "vllm_cache_too_small",
        "To serve at least one request with the model"
        + pp.Regex(r"s?'s max seq len \(")
        + NUMBER("wanted")
        + pp.Regex(r"\), \(?")
        + DECIMAL("needed")
        + pp.Regex(r" GiB KV cache is needed, [^(]*\(")
        + DECIMAL("available"),
        [
            "ValueError: To serve at least one request with the model's max seq len (65536), (8.00 GiB KV cache is "
            "needed, which is larger than the available KV cache memory (2.50 GiB)."
        ],
        ["Available KV cache memory: 2.50 GiB"],
    ),
    Rule(
        "vllm_weights_too_large",
        either("No available memory for the cache blocks", "Failed to load model - not enough GPU memory"),
        ["ValueError: No available memory for the cache blocks. Try increasing `gpu_memory_utilization`"],
        ["Available memory for the cache blocks: 3 GiB"],
    ),
    Rule(
        "vllm_warm_up_memory",
        "out of memory occurred when warming up " + pp.Regex(r"[a-z]+ with ") + NUMBER("amount"),
        ["RuntimeError: CUDA out of memory occurred when warming up sampler with 1024 dummy requests."],
        ["warming up sampler with 1024 dummy requests"],
    ),
    Rule(
        "vllm_gpu_occupied",
        pp.Regex(r"\(")
        + DECIMAL("free")
        + "/"
        + DECIMAL("total")
        + " GiB) on startup is less than desired GPU memory utilization",
        ["ValueError: Free memory on device (9.5/79.2 GiB) on startup is less than desired GPU memory utilization"],
        ["Free memory on device (78.5/79.2 GiB) on startup. Desired GPU memory utilization is (0.9, 71.2 GiB)."],
    ),
    Rule(
        "vllm_memory_profiling",
        pp.Literal("Error in memory profiling"),
        ["AssertionError: Error in memory profiling. Initial free memory 70 GiB, current free memory 75 GiB."],
        ["Memory profiling takes 3.1 seconds"],
    ),
    Rule(
        "vllm_length_above_model",
        "User-specified max_model_len ("
        + NUMBER("wanted")
        + ") is greater than the derived max_model_len"
        + pp.Opt(pp.Regex(r" \([A-Za-z_]+=") + NUMBER("amount")),
        ["User-specified max_model_len (9000) is greater than the derived max_model_len (n_positions=8192"],
        ["User-specified max_model_len (9000) is used"],
    ),
    Rule(
        "vllm_no_weights",
        either("Invalid repository ID or local directory specified", "Cannot find any model weights with"),
        ["RuntimeError: Cannot find any model weights with `/models/a`"],
        ["Using model weights format ['*.safetensors']"],
    ),
    Rule(
        "vllm_inspection_failed",
        "Model architectures " + pp.Regex(r"\[[^\]]*\]")("detail") + " failed to be inspected",
        ["Value error, Model architectures ['LlamaForCausalLM'] failed to be inspected. Please check the logs"],
        ["Resolved architecture: LlamaForCausalLM"],
    ),
    Rule(
        "vllm_unknown_architecture",
        either("] are not supported for now", "but Transformers does not recognize this architecture"),
        ["ValueError: Model architectures ['NewForCausalLM'] are not supported for now."],
        ["Resolved architecture: LlamaForCausalLM"],
    ),
    Rule(
        "vllm_heads_not_divisible",
        "Total number of attention heads ("
        + NUMBER("heads")
        + ") must be divisible by tensor parallel size ("
        + NUMBER("amount"),
        ["ValueError: Total number of attention heads (40) must be divisible by tensor parallel size (3)."],
        ["Total number of attention heads (40)"],
    ),
    Rule(
        "vllm_too_few_gpus",
        either(
            "is larger than the number of available GPUs",
            "The number of required GPUs exceeds the total number of available GPUs",
            "Cannot provide a placement group of",
        ),
        ["Value error, World size (4) is larger than the number of available GPUs (2) in this node."],
        ["Waiting for creating a placement group of specs for 30 seconds."],
    ),
    Rule(
        "vllm_gpu_too_old",
        either("Bfloat16 is only supported on GPUs with compute capability", "is not supported for the current GPU"),
        ["ValueError: The quantization method fp8 is not supported for the current GPU."],
        ["Casting torch.bfloat16 to torch.float16."],
    ),
    Rule(
        "vllm_no_device",
        pp.Literal("Failed to infer device type"),
        ["RuntimeError: Failed to infer device type, please set the environment variable"],
        ["Automatically detected platform cuda."],
    ),
    Rule(
        "vllm_start_timed_out",
        pp.Literal("Timed out waiting for engine core processes to start"),
        ["TimeoutError: Timed out waiting for engine core processes to start."],
        ["Waiting for 1 local core engine proc(s) to start."],
    ),
    Rule(
        "vllm_hung",
        either("Engine iteration timed out", "RPC call to " + pp.Regex(r"[a-z_]+ timed out")),
        ["Engine iteration timed out. This should never happen!", "TimeoutError: RPC call to execute_model timed out."],
        ["No available shared memory broadcast block found in 60 seconds."],
    ),
    Rule(
        "vllm_bad_arguments",
        START + pp.Regex(r"(?:vllm(?: [a-z-]+)?|api_server\.py|run_batch\.py)") + ": error: " + REST("detail"),
        ["vllm: error: unrecognized arguments: --max-len 5"],
        ["train.py: error: unrecognized arguments: --max-len 5"],
    ),
]

# Tried after every specific error, since a wrapper that quotes one is as good as the error itself.
WRAPPERS = [
    Rule(
        "vllm_process_killed",
        either(
            "Failed core proc(s): {" + pp.Regex(r"(?:'[^']*': (?:-15|[0-9]+|None), )*'[^']*': ") + _SIGNAL,
            " died, exit code: " + _SIGNAL,
            " died unexpectedly" + pp.Regex(r"[ ,(]+(?:with )?exit ?code[:= ]+") + _SIGNAL,
        ),
        [
            "RuntimeError: Engine core initialization failed. Failed core proc(s): {'EngineCore_DP0': -9}",
            "Worker VllmWorkerProcess pid 31 died, exit code: -11",
            "Worker proc VllmWorker-1 died unexpectedly (exit code: -9), shutting down executor.",
        ],
        ["Worker VllmWorkerProcess pid 31 died, exit code: -15"],
    ),
    Rule(
        "vllm_start_failed",
        either(
            "Engine process failed to start",
            "WorkerProc failed to start",
            "WorkerProc initialization failed",
            "EngineCore failed to start",
            "Engine core initialization failed",
        ),
        ["RuntimeError: Engine core initialization failed. See root cause above. Failed core proc(s): {}"],
        ["Started engine process with PID 31"],
    ),
    Rule(
        "vllm_engine_died",
        either(
            "EngineDeadError",
            "is already dead, terminating server process",
            "Engine background task failed",
            "WorkerProc hit an exception",
            "Dumping input data for V1 LLM engine",
            "EngineCore encountered a fatal error",
            "EngineCore hit an exception",
            "Worker failed with error ",
            "AsyncLLM output_handler failed",
            pp.Regex(r"(?:Worker|Engine core) proc [^ ]+") + " died unexpectedly",
        ),
        [
            "EngineCore encountered a fatal error.",
            "Worker proc VllmWorker-1 died unexpectedly, shutting down executor.",
        ],
        ["EngineCore waiting for work."],
    ),
]

FRAME_OF_VLLM = Rule(
    "vllm_frame",
    either("/vllm/entrypoints/", "/vllm/engine/", "/vllm/v1/engine/") + pp.Regex(r'[^"]*", line '),
    ['  File "/usr/lib/python3.12/dist-packages/vllm/entrypoints/cli/main.py", line 54, in main'],
    ['  File "/home/a/vllm/client.py", line 5, in main'],
)
